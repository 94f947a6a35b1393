from classroom.coursework import intake, student
from classroom.importing import Submission
from classroom.jobs import leases
from classroom.marking import release
from classroom.marking.assignments import Setup
from classroom.marking.markbook import open_markbook
from scoring.feedback import Task

SOUND = (
    "أحب مدرستي لأنها كبيرة وجميلة، وفيها مكتبة واسعة نقرأ فيها كل يوم مع المعلم. "
    "أذهب إلى المدرسة في الصباح مع أخي، ونلعب كرة القدم في الساحة قبل الدرس الأول. "
    "نتعلم أنواع العلوم والرياضة، ونزور المختبر مرة في الأسبوع لنجرب ما درسناه في الصف. "
    "وفي آخر اليوم نعود إلى البيت، ونحكي لأهلنا عن كل ما تعلمناه من معلمينا وأصدقائنا."
)


def test_an_arabic_revision_says_what_was_mended(teacher, score_once):
    def score_and_release():
        for draft_id, _ in leases.unclaimed():
            leases.score_draft(draft_id, score_once, print)
        (work,) = open_markbook(teacher, assignment).latest
        release.release_one(teacher, work.id)
        return work.pupil.id

    draft = Submission(name="Sami", text=SOUND.replace("إلى", "الى"), origin="test")
    setup = Setup(task=Task(prompt="اكتب عن مدرستك.", language="ar"))
    assignment = intake.bring_in(teacher, setup, ["Period 1"], [draft]).assignment_id
    student.hand_in(score_and_release(), assignment, SOUND)
    desk = student.open_desk(score_and_release(), assignment)
    assert desk.improved == ("Spelling: 2 fixed, none left to check.",)
