"""The Evaluate tab."""

from stylestudio.web.evaluate.wiring import build

__all__ = ["build"]
