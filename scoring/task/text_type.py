"""The type of text that a prompt asks for."""

import re

from scoring.feedback import TextType
from scoring.task.cues import LAB, ORDER, any_of, is_a_lab
from scoring.task.readings import is_of_literature

_MAKER = r"the (?:author|writer|poet|speaker|playwright|narrator|director)s?"
_TAKES_A_SIDE = (
    rf"{ORDER}(?:argue|persuade|convince)|(?:you|to|that) (?:argue|persuade|convince)s?"
    r"|arguing|persuading|(?<!how )convincing|argumentative|persuasive|(?:an|your) argument"
    r"|for or against"
    r"|op-ed"
    r"|editorial|(?:your|a) (?:position|stand|stance|side)|opinion (?:essay|piece|paragraph)"
    rf"|{ORDER}should(?=[^.!?]*\?)|should or should not|whether [^.!?]* should|is it better"
    r"|defend, challenge|explain why [^.!?]* (?:can help|should|important|better)"
)
_ASKS_A_VIEW = (
    r"(?:you|to) (?:dis)?agree|agree or disagree|(?:your|an) (?:opinion|view)"
    r"|do you (?:think|believe|prefer)|should(?=[^.!?]*\?)|outweigh"
    r"|(?:which|who|what)(?: \w+){0,2} (?:is|was|makes?|would be) (?:the |a )?"
    r"(?:better|best|worse|(?:more|most) (?:important|responsible|to blame))"
    r"|(?:is|are|do|does) [^.!?]*(?:more harm|good or bad|(?:good|bad) (?:idea|thing|for))"
    rf"|{ORDER}(?:is|are|was|were) (?!you|there)[^.!?]*\b(?:ethical|moral|fair|necessary|worth"
    r"|harmful"
    r"|hero|villain|to blame|really|too \w+|overrated|a right)(?=[^.!?]*\?)"
    r"|is it (?:ever )?(?:right|wrong|fair|ethical|acceptable)|advantages of"
)
_WEIGHS_FACTS = (
    r"(?:to what|the) extent|how far (?:do|did|was|were)|dbq|document-based"
    r"|(?:evaluate|assess) (?:whether|the (?:\w+ )?(?:importance|impact|success|claim|validity))"
    r"|(?:was|were) [^.!?]*\b(?:justified|inevitable|a success|a failure|a turning point)"
    r"|(?:the )?(?:main|most important|primary) (?:cause|reason|factor)(?! is)"
)
_ARABIC_VIEW = r"رأيك|برأيك|أقنعي?|حجاجيا?|إقناعيا?|موقفك|هل (?:توافق|تؤيد|تعتقد|يجب|ينبغي)\w*"

# The first that matches wins.
_ASKS_FOR: dict[TextType, re.Pattern[str]] = {
    # [Write a short dialogue between two friends]
    "dialogue": any_of(
        r"(?:write|create|imagine|invent) (?:a|an|the)(?: \w+)? "
        r"(?:dialogue?|conversation|script|interview)",
        r"حوارا|(?:اكتب|انقل|تخيل|اذكر)ي? (?:ال)?(?:حوار|محادثة)",
    ),
    # [Tell about a time when you were patient]
    "narrative": any_of(
        r"(?:write|tell|create|share|invent)(?: \w+)? (?:a|an|your)"
        r"(?: (?!of|the|about)[\w-]+){0,3} "
        r"(?:story|narrative|tale|memoir|diary)|narrate|recount|(?:continue|finish|tell) the story"
        r"|(?:about|describe|of|recall) (?:a|an|the|one)(?: \w+)? "
        r"(?:time|day|moment|occasion|experience|memory) (?:when|that|you|in which|where)",
        r"(?:اكتب|ألف|أكمل)ي? (?:\w+ )?(?:قصة|حكاية)|اروي?|احكي?|اسردي?|سرديا",
    ),
    # [Summarize the article]
    "summary": any_of(
        rf"{ORDER}(?:briefly )?(?:summari[sz]e|sum up|retell|paraphrase)"
        r"(?![^?]*\b(?:argue|analy[sz]e|evaluate|you (?:think|agree)|your (?:opinion|position)))"
        r"|(?:write|give|provide) (?:a|an|your)(?: [\w-]+){0,3} (?:summary|precis|synopsis)",
        r"لخصي?|ملخصا|تلخيصا",
    ),
    # [Analyze how Poe builds suspense], even if it goes on [to persuade his readers]
    "analysis": any_of(
        r"(?:literary|rhetorical|character|poetry|textual|critical) analysis|close reading"
        r"|analytical (?:essay|paragraph)|rhetorical (?:choices|strategies|devices|appeals)"
        rf"|how (?:well|effectively) (?:does )?{_MAKER}|how (?:convincing|persuasive)"
        rf"|(?:analy[sz]\w+|explain\w*|examine|discuss|explore) how {_MAKER}|how does {_MAKER}",
        r"حللي? (?:\w+ )?(?:النص|القصيدة|الأبيات|القصة|الرواية|شخصية)|تحليلا أدبيا",
    ),
    # [Should school start later?] [Evaluate the extent to which the war changed women's lives]
    "argument": any_of(
        rf"{_TAKES_A_SIDE}|{_ASKS_A_VIEW}|{_WEIGHS_FACTS}", rf"{_ARABIC_VIEW}|إلى أي (?:مدى|حد)"
    ),
    # [How are frogs and toads alike?]
    "comparison": any_of(
        rf"{ORDER}(?:compare|contrast)|comparing|compar(?:ison|ative) (?:essay|paragraph|of)"
        r"|compare[ /-](?:and[ -])?contrast|(?:similarit(?:y|ies)|differences?) between"
        r"|similarities and differences"
        r"|(?:how|in what ways?) (?:is|are|was|were|do|does|did) [^.?!]*"
        r"\b(?:alike|similar|differ|compare|different(?= from| than| and| or|\?))",
        r"ت?قارني?|وازني? بين|الفرق بين|أوجه (?:الشبه|التشابه|الاختلاف)",
    ),
    # [Describe your street], but not [Describe how a bill becomes law]
    "description": any_of(
        r"descripti(?:on|ve)|describe(?! (?:how|why|what happens|(?:one|two|three"
        r"|four) (?:\w+ )?\w+s"
        r"|the (?:\w+ )?(?:\w+s|process|role|impact|function|structure|cycle|effect"
        r"|relationship)\b))",
        r"صفي?|وصفيا|وصفا|واصفا",
    ),
    # [Why do leaves fall?]
    "explanation": any_of(
        r"expla(?:in\w*|nat\w+)|informati\w+|expository|describe|analy[sz]e"
        rf"|{ORDER}(?:define|discuss|identify|outline|list|name|state|trace|examine)"
        r"|(?:how|why|what|which|when|where|who)\b(?![^.?!]*\byour?\b)(?=[^.?!]*\?)",
        r"اشرحي?|فسري?|وضحي?|عللي?|عرفي?|اذكري?|حللي?|لماذا|كيف|ما ?هي|ما ?هو|بماذا|ما النتائج",
    ),
}
# [What does the green light symbolize?]
_OF_CRAFT = any_of(
    r"themes?|symbol\w*|imagery|motifs?|iron(?:y|ic)|foreshadow\w*|metaphors?|figurative language"
    r"|characteri[sz]ation|protagonist|narrator|stanzas?|tragic (?:hero|flaw)|soliloquy"
    r"|(?:literary|poetic) (?:devices?|techniques?|elements?)",
    r"الصور البلاغية|الصور البيانية|عاطفة الشاعر",
)
# Only of a text: [Describe the mood of the memoir]
_INTERPRETS = any_of(
    r"analy[sz]\w+|mood|tone|setting|characters?|suspense|reveals?|conveys?|portray\w*"
    r"|changes?|why (?:does )?the (?:author|writer|poet)|point of view|significance|role|quot\w+"
    r"|relationship",
    r"حللي?",
)
# [Analyze how Shakespeare uses blood]
_NAMED_MAKER = re.compile(
    r"\b[Hh]ow (?:does )?(?:[A-Z][\w.'-]* ){1,4}(?:uses?|presents?|portrays?|conveys?|depicts?"
    r"|develops? (?:the|a|his|her) (?:theme|character|idea|argument)|(?:builds?|creates?) "
    r"(?:suspense|tension|sympathy|(?:an?|his|her) (?:argument|mood|sense)))\b"
    r"|\b[Hh]ow (?:does )?(?:[A-Z][\w.'-]* ){1,4}(?:shows?|explores?|changes?|grows?)\b[^.?!]*"
    r"\b(?:course of|throughout|in) (?:\"|(?:An?|The|Of|To) [A-Z])"
)
_PAINTS = any_of(
    r"descripti(?:on|ve)|sensory|vivid|your?|describe (?:an?|one|some\w+)(?! (?:cause|effect|way"
    r"|problem))"
    r"|scene|view|room|street|garden|beach|picture|photo\w*",
    r"صفي?|وصفيا|وصفا|واصفا",
)
_SIDE = any_of(_TAKES_A_SIDE, r"أقنعي?|حجاجيا?|إقناعيا?|موقفك")
_FORBIDDEN = re.compile(r"\b(?:do not|don't) (?:include|give|add|state|write|use)[^.;]*", re.I)
_FACTS = any_of(_WEIGHS_FACTS, r"إلى أي (?:مدى|حد)")
_A_CASE = any_of(rf"thesis|(?:a|your) claim|evaluat\w+|justify|documents|{LAB}", r"برهني?")


def type_asked_for(wording: str, *, is_about_a_text: bool) -> TextType | None:
    if is_a_lab(wording):  # even if it says [summarize your data]
        return "explanation"
    wording = _FORBIDDEN.sub("", wording)  # [Do not give your opinion]
    found = next((name for name, sign in _ASKS_FOR.items() if sign.search(wording)), None)
    if found not in ("description", "explanation", None):
        return found
    is_literary = is_of_literature(wording) and _INTERPRETS.search(wording)
    is_of_craft = _OF_CRAFT.search(wording) and (is_about_a_text or found == "explanation")
    if is_literary or is_of_craft or _NAMED_MAKER.search(wording):
        return "analysis"
    # [Describe the harbor in the passage] and [Describe life in the trenches] want facts.
    is_of_facts = is_about_a_text or not _PAINTS.search(wording)
    return "explanation" if found == "description" and is_of_facts else found


def calls_for_a_side(wording: str) -> bool:
    """[Take a position], which is more than [Which cup do you think is hotter?]."""
    return bool(_SIDE.search(wording))


def weighs_facts(wording: str) -> bool:
    """A historian's or a scientist's case, and not a matter of opinion."""
    return bool(_FACTS.search(wording))


def asks_for_a_claim(wording: str) -> bool:
    return bool(_A_CASE.search(wording))
