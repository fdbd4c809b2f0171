"""The settings of teaching: the `[teaching]` section of a config."""

from dataclasses import dataclass

from ..model.settings import Checked

# A teacher sees about this many sentences with events, however large the corpus.
_TEACHER_SENTENCES = 22_000


@dataclass(frozen=True, kw_only=True)
class Plan(Checked):
    #: Hugging Face names or folders. The labels of several are averaged.
    teachers: list[str]
    teacher_layers: int = 8
    teacher_epochs: int | None = None
    student_width: int = 192
    student_epochs: int = 8
    gold_repeats: int = 2

    def epochs_for_teacher(self, n_sentences: int) -> int:
        return self.teacher_epochs or min(
            max(round(_TEACHER_SENTENCES / max(n_sentences, 1)), 4), 20
        )
