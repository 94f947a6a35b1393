from scoring.correction.portions import check_in_portions


def test_an_endless_sentence_is_checked_in_portions_at_the_right_offsets(scorer):
    text, sizes = " ".join(f"we walked past house {n} and saw a freind" for n in range(60)), []

    def check(portion):
        sizes.append(len(portion))
        return scorer.stages.rules.check(portion)

    marked = [text[match.start : match.end] for match in check_in_portions(check, text)]
    assert sum(sizes) == len(text) > 3 * max(sizes)
    assert set(marked[1:]) == {"freind"}  # the first is the missing capital
    assert len(marked) > 55
