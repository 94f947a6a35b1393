"""All that differs between the languages in training and tuning."""

from dataclasses import dataclass

from scoring.feedback import LanguageCode


@dataclass(frozen=True)
class Recipe:
    rate: float
    case_repeats: int  # in an epoch
    english_cases: int  # added to an epoch, where the encoder carries meaning between languages
    sieve_reads_vectors: bool  # only where scoring has made them already
    sieve_learns_look_alikes: bool  # where the classifier is too weak to be left with them
    passages_mined: int  # read in search of false alarms
    blend: float
    passages_read: float  # this and the next are shares of the tuning essays'
    essays_held: float


RECIPES: dict[LanguageCode, Recipe] = {
    "en": Recipe(
        rate=6e-4,
        case_repeats=1,
        english_cases=0,
        sieve_reads_vectors=True,
        sieve_learns_look_alikes=False,
        passages_mined=7000,
        blend=0.3,
        passages_read=0.1,
        essays_held=0.012,  # a fifth are personal stories, which raise most of the false alarms
    ),
    "ar": Recipe(
        rate=1.5e-3,
        case_repeats=2,
        english_cases=600,
        sieve_reads_vectors=False,
        sieve_learns_look_alikes=True,
        passages_mined=18_000,
        blend=1.2,
        passages_read=0.06,
        essays_held=0.005,  # low, because so few essays give only a rough limit
    ),
}
