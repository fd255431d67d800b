import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.common.names import tidy
from games.clubs.models import NAME_LENGTH
from games.clubs.names.lists import Layout, read_list
from games.clubs.names.spelling import key, told_apart

CLASS = ["Ann Lee", "Zoë Müller", "Bo Chan"]
SHAPES = {
    "tabs": "Ann\tLee\nZoë\tMüller\nBo\tChan",
    "commas": "Ann,Lee\nZoë,Müller\nBo,Chan",
    "semicolons": "Ann; Lee\nZoë; Müller\nBo; Chan",
    "last, first": "Lee, Ann\nMüller, Zoë\nChan, Bo",
    "some last, first": "Ann Lee\nMüller, Zoë\nBo Chan",
    "quoted last, first": '"Lee, Ann",4B\n"Müller, Zoë",4B\n"Chan, Bo",4B',
    "last, first in a column": "Lee, Ann\t9\nMüller, Zoë\t8\nChan, Bo\t9",
    "quotes": "\"Ann Lee\"\n'Zoë Müller'\n“Bo Chan”",
    "a line break in a cell": '"Ann\nLee"\t9\nZoë Müller\t8\nBo Chan\t9',
    "header": "Pupil's name\nAnn Lee\nZoë Müller\nBo Chan",
    "header that turns": "Surname,First name\nLee,Ann\nMüller,Zoë\nChan,Bo",
    "header that does not": "First, Last\nAnn, Lee\nZoë, Müller\nBo, Chan",
    "German": "Nr.;Name;Vorname\n1;Lee;Ann\n2;Müller;Zoë\n3;Chan;Bo",
    "Spanish": "Apellidos;Nombre\nLee;Ann\nMüller;Zoë\nChan;Bo",
    "Spanish in one column": "Nombre y apellidos\nAnn Lee\nZoë Müller\nBo Chan",
    "a parent's name": "Parent name,Student\nX Y,Ann Lee\nV W,Zoë Müller\nT U,Bo Chan",
    "title and total": "Oak School\n\nName,Age\nAnn Lee,9\nZoë Müller,8\nBo Chan,9\nTotal,26",
    "title over columns": "Oak School\nAnn,Lee\nZoë,Müller\nBo,Chan",
    "from a chat": "```csv\nAnn,Lee\nZoë,Müller\nBo,Chan\n```",
    "title alone": "Class 4B\nAnn Lee\nZoë Müller\nBo Chan",
    "Excel's hint": "sep=;\r\nAnn;Lee\r\nZoë;Müller\r\n;\r\nBo;Chan\r\n",
    "one line": "Ann Lee, Zoë Müller, Bo Chan",
    "one row": "Ann Lee\tZoë Müller\tBo Chan",
    "a sentence": "Ann Lee, Zoë Müller and Bo Chan.",
    "numbers": "1. Ann Lee\n2) Zoë Müller\n10 Bo Chan",
    "bullets": "• Ann Lee\n- Zoë Müller\n*\tBo Chan",
    "recipients": 'To: Ann Lee <a@x.test>; "Müller, Zoë" <z@x.test>, Bo Chan <b@x.test>',
    "Outlook's": "Lee, Ann <a@x.test>; Müller, Zoë <z@x.test>; Chan, Bo <b@x.test>",
    "wrapped": "Ann Lee; Zoë Müller;\nBo Chan",
    "a role": "Ann Lee,Student\nZoë Müller,Student\nBo Chan,Student",
    "addresses": "Ann Lee (a@example.org)\nZoë Müller - z@example.org\nBo Chan <b@example.org>,",
    "extra columns": "7\tAnn\tLee\tF\t1/2/2017\n8\tZoë\tMüller\tF\t\n9\tBo\tChan\tM\tb@example.org",
    "a house": "Ann Lee\tRed\nZoë Müller\tBlue\nBo Chan\tRed",
    "a birthday in words": "Ann Lee;3 May 2017\nZoë Müller;1 June 2017\nBo Chan;9 May 2017",
    "empty columns": ",Ann,,Lee,\n,,,,\n,Zoë,,Müller,\n,Bo,,Chan,",
    "Markdown": "| Name | Age |\n|---|---|\n| Ann Lee | 9 |\n| Zoë Müller | 8 |\n| Bo Chan | 9 |",
}

# What stands above the children, and a child's line from their first name, last name and number.
EXPORTS = {
    "SIMS": (
        "Legal Surname,Legal Forename,Preferred Surname,Preferred Forename,Reg,UPN",
        "Old{1},Long{0},{1},{0},4B,A12345678901{n}",
    ),
    "Arbor": ("Student\tYear Group\tRegistration Form", "{1}, {0}\tYear 4\t4B"),
    "Google Classroom": (
        "Last Name,First Name,Email Address,Sums\n,,,3 May\n,,,100",
        "{1},{0},p{n}@example.org,7{n}",
    ),
    "Canvas": ("Student,ID,Section\n    Points Possible,,", '"{1}, {0}",{n},Maths'),
    "Moodle": ('"First name","Last name","ID number","Email address"', "{0},{1},,p{n}@x.test"),
    "WebUntis": ("name\tlongName\tforeName\tgender\tklasse.name", "Kurz{n}\t{1}\t{0}\tw\t4b"),
    "SchILD": ('"Interne ID-Nummer";"Nachname";"Vorname";"Klasse"', '"{n}";"{1}";"{0}";"04B"'),
    "Séneca": (
        'RELACIÓN DE ALUMNADO\nCentro:,Los Olmos,\n"Alumno/a","Estado Matrícula","Unidad"',
        '"{1}, {0}","","4º B"',
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_class(shape):
    assert read_list(SHAPES[shape]).names == CLASS


@pytest.mark.parametrize("system", EXPORTS)
def test_what_school_systems_export_gives_the_same_class(system):
    top, line = EXPORTS[system]
    lines = [line.format(*name.split(), n=n) for n, name in enumerate(CLASS, 1)]
    assert read_list("\r\n".join([top, *lines])).names == CLASS


@pytest.mark.parametrize("heading", ["Name", "Alumno/a", "Apellidos y nombre", "Apellidos, Nombre"])
def test_sisters_under_one_heading_keep_their_first_names(heading):
    table = read_list(f"{heading}\nValcorta Ruzafa, Nerea\nValcorta Ruzafa, Ilva")
    assert table.names == ["Nerea Valcorta Ruzafa", "Ilva Valcorta Ruzafa"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nZoë Müller\nBo Chan",
        "\ufeffAnn Lee\r\n\r\n  Zoë   Müller \r\n\t\r\nBo Chan\t\r\n",
        "Ann\u00a0Lee\rZoe\u0308 Mu\u0308ller\r\u200bBo\u3000Chan\u202c\r\u200d",
    ],
)
def test_spaces_and_line_ends_make_no_difference(text):
    assert read_list(text).names == CLASS


@pytest.mark.parametrize(
    "name",
    [
        *("小明", "محمد علي", "علی\u200cنقی", "अनन्या", "O'Brien", "Anne-Marie", "J. R. Smith"),
        *("Christian", "Summer", "Ana Kind", "Sam 2", "Sam (2)", "Pupil 7", "Vor", "A"),
        *("=1+1", "+1+1", "-2+3", "@SUM(A1)", "<b>Bo</b>", 'Al "Ace" Ng', "🦊"),
    ],
)
def test_a_name_that_only_looks_odd_is_kept(name):
    assert read_list(f"{name}\nBo").names == [name, "Bo"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("小明、小红\uff0c小刚", ["小明", "小红", "小刚"]),
        ("علي، مريم، عمر", ["علي", "مريم", "عمر"]),
        ("Ann, Bo, Cy,\nDi, Ed", ["Ann", "Bo", "Cy", "Di", "Ed"]),
        ("Al King, Jr.\nLee, Ann", ["Al King Jr.", "Ann Lee"]),
        ("García López, María José\nRuiz Gil, Ana", ["María José García López", "Ana Ruiz Gil"]),
        ("Nombre;Primer apellido;Segundo apellido\nAna;Ruiz;Gil", ["Ana Ruiz Gil"]),
        ("Ann\tLee\nCher\t\nBo\tChan", ["Ann Lee", "Cher", "Bo Chan"]),
        ('"Ann\nBo\nCy', ['"Ann', "Bo", "Cy"]),
        ("Ann\tLee\nBo\tChild", ["Ann Lee", "Bo Child"]),
        ("Familienname\tVorname(n)\nMüller\tJürgen", ["Jürgen Müller"]),
        ("Preferred name\nAnna\nBen", ["Anna", "Ben"]),
        ("4b\nAnna\nBen", ["Anna", "Ben"]),
        ("4º B\nPreferred name\nAnna\nBen", ["Anna", "Ben"]),
        ("Klasse:\t4b\nNachname\tVorname\nQuessel\tTomo", ["Tomo Quessel"]),
        ("1.- Ilva\n2º Tomo\n3.ª Nerea\n4-Bo", ["Ilva", "Tomo", "Nerea", "Bo"]),
        ("1er apellido;2º apellido;Nombre\nRuiz;Gil;Ana", ["Ana Ruiz Gil"]),
        ("Ann\tF\nBo\tM", ["Ann", "Bo"]),
        ("Pupil 1\nPupil 2", ["Pupil 1", "Pupil 2"]),
        ("1\tPupil 1\n2\tPupil 2", ["Pupil 1", "Pupil 2"]),
        ("Alumno/a\nRuiz Gil, María José", ["María José Ruiz Gil"]),
        ("101\n102", ["101", "102"]),
        ("a@example.org\n1/2/2017\n+44 1632 960000", []),
    ],
)
def test_awkward_lists(text, names):
    assert read_list(text).names == names


def test_the_rows_that_are_no_children_stay_in_the_table_unticked():
    table = read_list("Last\tFirst\tAge\nLee\tAnn\t9\n\t\t8")
    assert table.rows == [["Last", "First", "Age"], ["Lee", "Ann", "9"], ["", "", "8"]]
    assert (table.columns, table.ticked) == ([1, 0], {1})


@pytest.mark.parametrize(
    ("layout", "names"),
    [
        (Layout.COLUMNS, ["Lee Ann", "Chan Bo"]),
        (Layout.EVERY_CELL, ["Ann", "Lee", "Bo", "Chan"]),
        (Layout.WHOLE_LINES, ["Ann, Lee", "Bo, Chan"]),
    ],
)
def test_the_guess_can_be_overruled(layout, names):
    assert read_list("Ann, Lee\nBo, Chan", layout).names == names


def test_repeats_are_numbered_around_the_numbers_in_use():
    assert told_apart(["Sam", "SAM", "Sam (2)", "Sam"]) == ["Sam", "SAM (3)", "Sam (2)", "Sam (4)"]


def test_a_number_fits_on_the_longest_name():
    assert told_apart(["x" * NAME_LENGTH] * 2)[1] == "x" * (NAME_LENGTH - 4) + " (2)"


@given(st.text(st.sampled_from('ab1 .,;\t\n"<>@-\u200d\u0308')), st.sampled_from([None, *Layout]))
def test_any_text_gives_tidy_names_that_can_be_told_apart(text, layout):
    names = read_list(text, layout).names
    assert all(name and name == tidy(name) for name in names)
    assert len({key(name) for name in told_apart(names)}) == len(names)
