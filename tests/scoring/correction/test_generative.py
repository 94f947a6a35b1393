import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from scoring.analysis import analyse
from scoring.correction.apply import corrected_text
from scoring.stages import Stages

# One honest fix, and the faults that generative correctors are known for.
LESSONS = {
    "We waited the bus.": "We waited for the bus.",
    "I met Thandi at noon.": "I met Sandy at noon.",
    "The dog slept.": "The old dog slept.",
    "We ate and then we went home.": "We ate and then.",
}


def test_a_tuned_t5_goes_through_the_same_guards(tmp_path, monkeypatch, task):
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained("google-t5/t5-small")
    model = AutoModelForSeq2SeqLM.from_pretrained("google-t5/t5-small")
    batch = tokenizer(
        list(LESSONS), text_target=list(LESSONS.values()), padding=True, return_tensors="pt"
    )
    model.requires_grad_(False)
    optimizer = torch.optim.Adam(
        model.decoder.block.requires_grad_().parameters(), 1e-3, fused=True
    )
    for _ in range(25):
        model(**batch).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    said = model.generate(batch.input_ids, attention_mask=batch.attention_mask, max_new_tokens=20)
    assert tokenizer.batch_decode(said, skip_special_tokens=True) == list(LESSONS.values())
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)

    monkeypatch.setenv("MARGINOTE_CORRECTOR", str(tmp_path))
    stages, text = Stages(), " ".join(LESSONS)
    try:
        corrections = analyse(stages, text, task).corrections
    finally:
        stages.close()
    assert corrected_text(text, corrections) == text.replace("waited", "waited for")
    assert [(fix.operation, fix.error_type) for fix in corrections] == [("M", "PREP")]
