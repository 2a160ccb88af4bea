"""What a chapter uses to teach. Read in this order:

1. figures: panels with a caption and alt text
2. sliders: `explore`, by sliders_live with a kernel and by sliders_static without one
3. training: the slider that replays a model's training
4. checker: trying a student's function against a judge in `exercises`
5. uploads, editions: a student's own files, and the notebooks that a class is given
"""

from otica_lib.teaching.checker import Mistake, Verdict, check, compare, exercise, student_seed
from otica_lib.teaching.figures import show
from otica_lib.teaching.sliders import Slider, explore
from otica_lib.teaching.training import replay
from otica_lib.teaching.uploads import upload

__all__ = [
    "Mistake",
    "Slider",
    "Verdict",
    "check",
    "compare",
    "exercise",
    "explore",
    "replay",
    "show",
    "student_seed",
    "upload",
]
