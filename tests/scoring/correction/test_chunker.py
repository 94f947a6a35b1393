from io import BytesIO
from zipfile import ZipFile

from scoring.correction.chunker import (
    QUICK_CHUNKER,
    is_quick_chunker_damaged,
    provide_quick_chunker,
)
from scoring.downloads.languagetool import LANGUAGETOOL, class_path


def test_each_copy_differs_from_its_model_only_by_one_setting(tmp_path):
    whole = LANGUAGETOOL.fetch()
    jars = [jar for jar in class_path() if "opennlp" in jar and "models" in jar]
    for jar in jars:
        (tmp_path / jar).parent.mkdir(parents=True)
        (tmp_path / jar).write_bytes((whole / jar).read_bytes())
    provide_quick_chunker(tmp_path)

    copies = ZipFile(tmp_path / QUICK_CHUNKER)
    assert len(copies.namelist()) == 2
    for name in copies.namelist():
        [jar] = [jar for jar in (ZipFile(whole / j) for j in jars) if name in jar.namelist()]
        old, new = (ZipFile(BytesIO(each.read(name))) for each in (jar, copies))
        assert [n for n in old.namelist() if old.read(n) != new.read(n)] == ["manifest.properties"]
        assert new.read("manifest.properties").splitlines()[-1] == b"BeamSize=1"


def test_a_folder_that_cannot_take_the_copies_is_left_as_it_is(tmp_path):
    provide_quick_chunker(tmp_path / "absent")
    assert not list(tmp_path.iterdir())


def test_a_damaged_copy_is_made_again_and_a_sound_one_is_left_for_java(tmp_path):
    for jar in (jar for jar in class_path() if "opennlp" in jar):
        (tmp_path / jar).parent.mkdir(parents=True)
        (tmp_path / jar).write_bytes((LANGUAGETOOL.fetch() / jar).read_bytes())
    copy = tmp_path / QUICK_CHUNKER
    provide_quick_chunker(tmp_path)
    made = copy.stat().st_ino
    provide_quick_chunker(tmp_path)
    assert copy.stat().st_ino == made

    whole = copy.read_bytes()
    for damaged in (whole[:5000], whole[:5000] + bytes(100) + whole[5100:]):
        copy.write_bytes(damaged)
        assert is_quick_chunker_damaged(tmp_path)
        provide_quick_chunker(tmp_path)
        assert not is_quick_chunker_damaged(tmp_path)
