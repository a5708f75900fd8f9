FROM python:3.12-slim

RUN useradd --create-home --uid 1000 studio && install -d -o studio /app /data
USER 1000
WORKDIR /app
ENV PATH=/app/.venv/bin:$PATH STYLESTUDIO_HOME=/data HF_HOME=/data/huggingface

# For a GPU: --build-arg TORCH_INDEX=https://download.pytorch.org/whl/cu128
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
COPY requirements.txt .
# hadolint ignore=DL3013
RUN python -m venv .venv \
    && pip install --no-cache-dir --index-url "$TORCH_INDEX" torch \
    && pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . && stylestudio setup

VOLUME /data
EXPOSE 7860
HEALTHCHECK --start-period=120s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:7860/health')"]
CMD ["stylestudio", "serve", "--host", "0.0.0.0", "--port", "7860"]
