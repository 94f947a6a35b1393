"""Every language, by its code. The first is the default."""

from scoring.feedback import LanguageCode
from scoring.languages.ar import ARABIC
from scoring.languages.en import ENGLISH
from scoring.languages.language import Language

LANGUAGES: dict[LanguageCode, Language] = {"en": ENGLISH, "ar": ARABIC}
