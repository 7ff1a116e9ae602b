import pytest

from game.core.errors import InputError
from game.sokoban.formats.reading import read_pack

PACK = """<?xml version="1.0" encoding="{encoding}"?>
{doctype}
<SokobanLevels><Title>Café &amp; co</Title>
<LevelCollection Copyright="Zoé">
<Level Id="One"><L> #####</L><L>##@$.#</L><L> #####</L></Level>
<Level Id="Two" Copyright="Guest">
<L>#####</L><L>#@$ #</L><L>#####</L></Level>
<Level Id="Three"/>
</LevelCollection></SokobanLevels>"""


def read(encoding="utf-8", doctype="", codec=None):
    return read_pack(PACK.format(encoding=encoding, doctype=doctype).encode(codec or encoding), "pack.slc")


@pytest.mark.parametrize(
    ("encoding", "codec"), [("utf-8", None), ("utf-8", "utf-8-sig"), ("ISO-8859-1", None), ("utf-16", None)]
)
def test_the_declared_encoding_is_used(encoding, codec):
    pack = read(encoding, codec=codec)
    assert (pack.title, pack.author) == ("Café & co", "Zoé")
    assert [(entry.title, entry.author) for entry in pack.entries] == [("One", ""), ("Two", "Guest"), ("Three", "")]
    assert pack.entry(1).rows == (" #####", "##@$.#", " #####")
    assert [(pack.problem(number) or "")[:7] for number in pack.numbers] == ["", "line 7:", "line 8:"]


def test_a_dtd_is_never_read(tmp_path):
    dtd = tmp_path / "levels.dtd"
    dtd.write_text('<!ATTLIST Level Copyright CDATA "from the DTD">')
    assert read(doctype=f'<!DOCTYPE SokobanLevels SYSTEM "{dtd.as_uri()}">').entry(1).author == ""


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b'<!DOCTYPE SokobanLevels [<!ENTITY a "aaaa">]><SokobanLevels>&a;</SokobanLevels>', "declares an XML entity"),
        (b"<SokobanLevels>\n<Level></SokobanLevels>", "not valid XML at line 2"),
        (b'<?xml version="1.0" encoding="nonsense"?><a/>', "encoding"),
        (b'<?xml version="1.0" encoding="shift_jis"?><a/>', "encoding"),
        (b"<SokobanLevels>" + b"<a>" * 100, "nested deeper"),
        (b"<SokobanLevels/>", "no Sokoban level"),
    ],
)
def test_bad_xml_is_refused_with_the_cause(data, reason):
    with pytest.raises(InputError, match=reason):
        read_pack(data, "pack.slc")
