import pytest

from classroom.importing.text import decode


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "utf-8", "utf-16"])
@pytest.mark.parametrize(
    "words", ["José", "Peña", "doesn’t", "o’clock", "Falcó, Marí", "Émile Bauzà", "“Hi”", "Jäkel"]
)
def test_one_accent_in_a_plain_file_is_read_rightly(words, encoding):
    text = f"Name,Essay\nAna Lee,I wrote {words} on the board."
    assert decode("class.csv", text.encode(encoding)) == text
