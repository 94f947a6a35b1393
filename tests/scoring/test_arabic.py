import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.downloads.part import MissingPartError
from scoring.encoders.embedding import SentenceEncoder
from scoring.feedback import Span, Task
from scoring.languages.ar import encoder
from scoring.text.folding import Folded, fold

TASK = Task(prompt="ما أثر تلوث البحار على الإنسان والكائنات الحية؟", language="ar")
ESSAY = """يعد تلوث البحار من أخطر المشكلات في عصرنا، لأن المصانع تلقي نفاياتها في الماء كل يوم. تبتلع الأسماك والسلاحف أكياس البلاستيك فتموت، وتختفي الشعاب المرجانية شيئا فشيئا.
Greenpeace منظمة تحذر من أن السموم تنتقل إلى الإنسان حين يأكل السمك الملوث. لذلك يجب أن ننظف الشواطئ وأن نعاقب السفن التي تسرب النفط إلى البحر."""
FOOTBALL = """كرة القدم أشهر رياضة في العالم، ويتابعها الملايين في الملاعب وعلى الشاشات. يتكون كل فريق من أحد عشر لاعبا، ويحاول المهاجمون تسجيل الأهداف في مرمى الخصم. يضع المدرب الخطة قبل المباراة، ويطلق الحكم صافرته عند كل خطأ. وفي نهاية الموسم يرفع الفريق الفائز الكأس وسط فرحة الجماهير وهتافهم."""


@pytest.fixture(scope="module")
def answered(scorer):
    return scorer.score(ESSAY, TASK)


def test_an_arabic_essay_gets_relevance_and_no_scores(answered):
    assert answered.relevance.verdict == "on_topic"
    assert (answered.overall, answered.traits) == (None, {})
    assert answered.flags == ("language_not_scored",)


def test_another_subject_is_off_topic_even_after_the_prompt(scorer):
    feedback = scorer.score(FOOTBALL, TASK)
    assert "off_topic" in feedback.flags
    assert {idea.status for idea in feedback.relevance.ideas} == {"missing"}
    assert "off_topic" in scorer.score(f"{TASK.prompt} {FOOTBALL}", TASK).flags


def test_spelling_variants_change_nothing_but_offsets(scorer, answered):
    def vary(text):
        return text.replace("ب", "بَـ").replace("أ", "ا").replace("ى", "ي").replace("ل", "لْ")

    varied = scorer.score(vary(ESSAY), TASK.model_copy(update={"prompt": vary(TASK.prompt)}))
    before, after = answered.relevance, varied.relevance
    assert (after.score, after.verdict, after.parts) == (before.score, before.verdict, before.parts)
    old, new = before.ideas[0].evidence, after.ideas[0].evidence
    assert varied.text[new.start : new.end] == vary(ESSAY[old.start : old.end])
    assert after.ideas[0].text == vary(TASK.prompt)


def test_a_short_answer_scores_by_how_much_of_the_model_answer_it_has(scorer):
    answer = "تحول الماء من سائل إلى غاز بسبب حرارة الشمس"
    task = Task(prompt="عرف التبخر", model_answer=answer, language="ar")
    answers = ("هو أن يتحول الماء السائل إلى غاز بفعل الحرارة", "شيء يحدث للماء", "لا أعرف الجواب")
    scores = [scorer.score(text, task).relevance.score for text in answers]
    assert scores[0] > scores[1] > scores[2]


def test_a_missing_hamza_is_corrected_and_sound_words_are_left(scorer):
    text = "😀 قرأت Harry Potter ايضا فِي الْمَدْرَسَةِ مع صديقي."
    found = scorer.score(text, TASK).corrections
    assert [(text[c.start : c.end], c.replacement) for c in found] == [("ايضا", "أيضا")]


def test_english_is_the_wrong_language_for_an_arabic_task(scorer, essay_text):
    assert scorer.score(essay_text, TASK).flags == ("wrong_language",)


@pytest.mark.parametrize("text", ["ـــ", "ب", "؟ ؟ نعم", "\n\n  في \u200f"])
def test_scraps_are_flagged_and_not_scored(scorer, text):
    feedback = scorer.score(text, TASK)
    assert feedback.overall is None
    assert feedback.flags[0] in ("empty", "too_short", "wrong_language")


@given(st.text("أإاىيبـَّ \nﻻ\u0654\u200fa😀", min_size=1), st.data())
def test_a_folded_span_maps_back_to_the_same_letters(text, data):
    folded = Folded.of(text)
    assert len(folded.origins) == len(folded.text)
    if folded.text:
        start = data.draw(st.integers(0, len(folded.text) - 1))
        end = data.draw(st.integers(start + 1, len(folded.text)))
        span = folded.in_original(Span(start=start, end=end))
        assert folded.text[start:end] in fold(text[span.start : span.end])


def test_a_setting_names_another_encoder(tmp_path, monkeypatch):
    from tokenizers import BertWordPieceTokenizer
    from transformers import BertConfig, BertModel

    words = ["[UNK]", "[CLS]", "[SEP]", *sorted(set(fold(ESSAY).split()))]
    shape = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(words), num_hidden_layers=1, **shape)).save_pretrained(
        tmp_path
    )
    vocabulary = {word: index for index, word in enumerate(words)}
    BertWordPieceTokenizer(vocabulary).save(str(tmp_path / "tokenizer.json"))
    monkeypatch.setenv(encoder.SETTING, str(tmp_path))
    monkeypatch.setenv("MARGINOTE_CACHE", str(tmp_path / "cache"))
    assert SentenceEncoder(encoder.encoder_part()).embed(["تلوث البحار"]).shape == (1, 16)
    with pytest.raises(MissingPartError, match="has not been trained"):
        encoder.trained_weights_folder()
