"""StyleStudio: imitate writing styles and measure the result. The names in `__all__` are the public API."""

from stylestudio.errors import ModelUnavailable, UserError
from stylestudio.imitation.api import Imitation, imitate
from stylestudio.imitation.base import Rewrite
from stylestudio.text.facts import Flag

__all__ = ["Flag", "Imitation", "ModelUnavailable", "Rewrite", "UserError", "imitate"]
