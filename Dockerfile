FROM python:3.12-slim

# For a GPU: --build-arg TORCH_INDEX=https://download.pytorch.org/whl/cu128
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
ENV PIP_NO_CACHE_DIR=1 STYLESTUDIO_HOME=/data HF_HOME=/data/huggingface

WORKDIR /app
COPY requirements.txt .
RUN pip install --index-url "$TORCH_INDEX" torch && pip install -r requirements.txt
COPY . .
RUN pip install --no-deps . && stylestudio setup && useradd --create-home --uid 1000 studio && install -d -o studio /data

USER studio
VOLUME /data
EXPOSE 7860
CMD ["stylestudio", "serve", "--host", "0.0.0.0", "--port", "7860"]
