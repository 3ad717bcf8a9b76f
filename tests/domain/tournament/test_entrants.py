import pytest

from civlog.domain.errors import InvalidInput
from civlog.domain.text import decoded
from civlog.domain.tournament.entrants import read_entrants

PLAIN = "name,bot\nNile,\nRhône,random\n"


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        PLAIN.encode("cp1252"),
        PLAIN.replace("\n", "\r\n").encode(),
        PLAIN.replace("\n", "\r").encode(),
        PLAIN.replace(",", "\t").encode(),
        PLAIN.replace("\n", "\n\n,\n").encode(),
        "sep=;\nNAME;Bot\nNile;no\nRho\u0302ne;RANDOM".encode(),
        f"```csv\n{PLAIN}```\n".encode(),
        f"Players\n\n{PLAIN}".encode(),
        f"Spring Open, 2026\n{PLAIN}".encode(),
        'Bot, Club, Player name\n, "A, B", Nile\nrandom, C, " Rhône "\n'.encode(),
        "| Name | Bot |\n|---|---|\n| Nile | |\n| Rhône | random |\n".encode(),
    ],
)
def test_a_list_reads_alike_however_it_was_saved(data):
    assert read_entrants(decoded(data)) == [("Nile", ""), ("Rhône", "random")]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Nile\n\nBlue Nile\n", ["Nile", "Blue Nile"]),
        ("Name\nNile, Blue\n", ["Nile, Blue"]),
        ("Surname;First name\nNile;Blue\n", ["Blue Nile"]),
        ("Name;Surname\nBlue;Nile\nWhite;Nile\n", ["Blue Nile", "White Nile"]),
        ("Full name,Last name\nBlue Nile,Nile\n", ["Blue Nile"]),
        ("First name,Name\nBlue,Blue Nile\nWhite,Nile\n", ["Blue Nile", "White Nile"]),
        (",name,role\n0,Nile,player\n1,Volga,captain\n", ["Nile", "Volga"]),
        ("name,role,\nNile,player,late\nVolga,captain,\n", ["Nile", "Volga"]),
        ("Players, Spring Open, 2026\nname,club\nNile,York\n", ["Nile"]),
    ],
)
def test_other_shapes_of_list(text, names):
    assert [each.name for each in read_entrants(text)] == names


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("name\nNile\nVolga\nNILE\n", "lines 2 and 4 both name"),
        ("name,bot\n,random\n", "line 2: an entrant needs a name"),
        ("name,bot\nNile, Blue,random\n", "line 2 has more cells"),
        ('name\n"Nile\nVolga\n', "line 2 opens a quotation mark"),
        ("Nile,Blue\n", "line 1 has several cells"),
        ("Spring Open\n\nNile\nVolga\n", "line 1 could be a title"),
        ("Name:,Spring Open\nname,bot\nNile,random\n", "line 2 looks like headings"),
        ("Players, Spring Open\nname\nNile\n", "line 2 looks like headings"),
        ("name,bot\n", "no entrant is listed"),
        ("name\n" + "x" * 81, "line 2: a name has at most 80"),
        ("\n".join(f"River {n}" for n in range(257)), "at most 256"),
    ],
    ids=lambda value: value[:20],
)
def test_a_doubtful_list_is_refused_by_line(text, refusal):
    with pytest.raises(InvalidInput, match=refusal):
        read_entrants(text)
