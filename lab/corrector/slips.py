"""A table of the errors that can be planted: learners', and native-speaking teenagers'."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from lemminflect import getAllInflections, getAllLemmas
from rapidfuzz.fuzz import ratio
from wordfreq import top_n_list

from lab.corrector.examples import CorrectedSentence, WordEdit, applied
from lab.corrector.tagging import tags_for
from scoring.correction.confusions import SOUND_ALIKES, sound_alikes
from scoring.text.lexicon import FUNCTION_WORDS, commonness, is_ordinary

_Slip = tuple[str, str, float]  # what is right, what is written for it, and how often

# Each is right>wrong, with "_" between words.
_HABITS = """
    could_have>could_of would_have>would_of should_have>should_of must_have>must_of
    might_have>might_of n't_have>n't_of supposed>suppose used_to>use_to because>cause
    wo_n't>want wo_n't>wont ca_n't>cant n't>nt an>a a>an your>you their>they saw>seen did>done
    came>come ran>run gone>went those>them themselves>theirselves themselves>themself
    himself>hisself well>good fewer>less many>much anything>nothing anybody>nobody
    anywhere>nowhere any>no and_i>and_me he_and>him_and she_and>her_and and_me>and_i
    better>more_better best>most_best easier>more_easier easier>more_easy worse>worser
    a_lot>alot a_lot>allot a_part>apart apart>a_part every_day>everyday everyday>every_day
    in_fact>infact each_other>eachother high_school>highschool as_well>aswell at_least>atleast
    no_one>noone in_front>infront even_though>eventhough every_time>everytime a_while>awhile
    all_ready>already already>all_ready all_together>altogether may_be>maybe any_more>anymore
    a_little>alittle of_course>ofcourse in_case>incase thank_you>thankyou best_friend>bestfriend
    i_'m>im i_'ll>ill i_'d>i_d he_'s>he_s that_'s>that_s what_'s>what_s biased>bias
    prejudiced>prejudice regardless>irregardless teach>learn lend>borrow by_accident>on_accident
    children>childs children>childrens people>peoples feet>foots teeth>tooths men>mans ?>.
"""
_AGREEMENT = "is/are was/were has/have does/do this/these"
_FAMILY_AND_FOOD = """mom dad mother father grandma grandpa grandmother grandfather aunt uncle
    cousin brother sister parents grandparents friend food pizza cake cookies chicken rice soup
    bread candy dinner lunch breakfast snacks burgers fries meat fish dress shirt shoes music"""
# Those in Latin letters, for words that are a student's own and no slip.
_OTHER_LANGUAGES = ("es", "fi", "fil", "hu", "id", "it", "lt", "pl", "pt", "ro", "tr")
_FEWEST_USES = 4


def slip_table(corrected: Sequence[CorrectedSentence], uses: Counter[str]) -> dict[str, Any]:
    """`uses` counts the lower-case words of the text that the slips will be planted in."""
    words = [w for w, count in uses.items() if count >= _FEWEST_USES and is_ordinary(w)]
    chances: dict[tuple[str, str], float] = defaultdict(float)
    for right, wrong, chance in (*_learners(corrected), *_habits(uses), *_word_forms(words)):
        chances[right, wrong] += chance
    slips = defaultdict(list)
    for (right, wrong), chance in chances.items():
        typed = tuple(wrong.split())
        edit = WordEdit(0, len(typed), tuple(right.split()))
        slips[right].append((chance, tags_for(CorrectedSentence(typed, (edit,)))))
    nouns = {w: 0.012 for w in words if set(getAllLemmas(w)) == {"NOUN"} and len(w) > 3}
    return {
        "slips": slips,
        "nouns": nouns | dict.fromkeys(_FAMILY_AND_FOOD.split(), 0.12),
        "own_words": _own_words(uses),
        "scarce": {w: min(6, 600 // uses[w]) for w in words if sound_alikes(w) and uses[w] < 600},
    }


def _learners(corrected: Sequence[CorrectedSentence]) -> Iterator[_Slip]:
    """The annotators' edits, run backwards at the rate at which they were made."""
    made: Counter[tuple[str, str]] = Counter()
    seen: Counter[str] = Counter()
    for example in corrected:
        fixed = [word.lower() for word in applied(example.words, example.edits)]
        seen.update([*fixed, *map(" ".join, pairwise(fixed))])
        for edit in example.edits:
            if edit.words is not None:
                # A needless word is planted before the word that it stood before.
                anchor = () if edit.words else example.words[edit.end : edit.end + 1]
                right, wrong = edit.words + anchor, example.words[edit.start : edit.end] + anchor
                if 1 <= len(right) <= 2 and len(wrong) <= 3:
                    made[" ".join(right).lower(), " ".join(wrong).lower()] += 1
    for (meant, typed), count in made.items():
        if meant != typed and (count > 1 or ratio(meant, typed) > 70):
            yield meant, typed, 0.6 * count / (seen[meant] + 20)


def _habits(uses: Counter[str]) -> Iterator[_Slip]:
    for habit in _HABITS.split():
        right, wrong = habit.replace("_", " ").split(">")
        yield right, wrong, 0.015 if uses[right] > 20_000 else 0.1
    for pair in _AGREEMENT.split():
        one, many = pair.split("/")
        yield from ((one, many, 0.04), (many, one, 0.05))
    for word in sorted({word for group in SOUND_ALIKES for word in group}):
        # A word that is seldom met has few chances to teach, so more of them are taken.
        chance = 0.2 if "'" in word else min(0.3, 7 / (uses[word] + 1) ** 0.55)
        for other in sorted(sound_alikes(word)):
            share = chance / len(sound_alikes(word)) ** 0.5
            yield word.replace("'", " '"), other.replace("'", " '"), share


def _word_forms(words: Sequence[str]) -> Iterator[_Slip]:
    for word in words:
        if word not in FUNCTION_WORDS and len(word) > 1:
            yield from _verb_forms(word)
            yield from _noun_forms(word)
        if word.endswith("ly") and "ADJ" in getAllLemmas(word[:-2]):
            yield word, word[:-2], 0.03
        if word.endswith(("er", "est")) and getAllLemmas(word).get("ADJ", (word,))[0] != word:
            yield word, f"{'more' if word.endswith('er') else 'most'} {word}", 0.04
        for cut in range(2, len(word) - 2):
            halves = word[:cut], word[cut:]
            if all(is_ordinary(half) and commonness(half) > 4.6 for half in halves):
                yield word, " ".join(halves), 0.02


def _verb_forms(word: str) -> Iterator[_Slip]:
    for lemma in getAllLemmas(word, "VERB").get("VERB", ())[:1]:
        forms = {tag: spellings[0] for tag, spellings in getAllInflections(lemma, "VERB").items()}
        present, past = {lemma, forms.get("VBZ")}, {forms.get("VBD"), forms.get("VBN")}
        for form in sorted(set(forms.values()) - {word}):
            is_close = {word, form} in (present, past)
            yield word, form, 0.03 if is_close else 0.012 if form == lemma else 0.002
        if word in past and word != lemma and not word.endswith("ed"):  # [buyed]
            yield word, f"{lemma.removesuffix('e')}ed", 0.03


def _noun_forms(word: str) -> Iterator[_Slip]:
    for lemma in getAllLemmas(word, "NOUN").get("NOUN", ())[:1]:
        if word == lemma:
            yield f"{word} 's", f"{word}s", 0.3
        elif word.endswith("s"):
            yield word, lemma, 0.008
            yield word, f"{lemma} 's", 0.008
            yield f"{word} '", word, 0.3


def _own_words(uses: Counter[str]) -> list[str]:
    foreign = {word for code in _OTHER_LANGUAGES for word in top_n_list(code, 5000)}
    rare = {w for w in top_n_list("en", 120_000)[50_000:] if is_ordinary(w) and w[-1] not in "dgy"}
    return sorted(
        word
        for word in foreign | rare
        if re.fullmatch("[a-z]{3,11}", word) and not uses[word] and commonness(word) < 3
    )
