from classroom.importing.sample import load_sample
from scoring.text.words import count_words


def test_the_sample_is_a_varied_class():
    task, class_set = load_sample()
    lengths = sorted(count_words(essay.text) for essay in class_set.essays)
    assert task.prompt and task.model_answer and not class_set.problems
    assert len({essay.name for essay in class_set.essays}) == 12
    assert lengths[0] < 120 and lengths[-1] > 500
    assert all("\n\n" in essay.text for essay in class_set.essays)
