"""Lists as organisers really have them, and the tables that they get back."""

import csv
import json
from pathlib import Path

import openpyxl
import pytest

from support.clients import cli, cli_json
from support.lists import read, write_xlsx


def test_another_encoding_is_named_and_never_guessed():
    content = "Bj\u00f6rn\nZo\u00eb\n".encode("cp1252")
    assert "--charset" in read(content, name="a.txt", code=2)
    assert read(content, "--charset", "cp1252", name="a.txt")[0] == {"items": ["Bj\u00f6rn", "Zo\u00eb"]}
    assert "no encoding 'nope'" in read(content, "--charset", "nope", name="a.txt", code=2)
    assert "no encoding" in read(content, "--charset", "a\0b", name="a.txt", code=2)


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_table_with_no_header(name):
    content = "Ann,101\nBob,102\nCy,103\n"
    for options in (), ("--column", "Ann"):
        advice = read(content, *options, name=name, code=2)
        assert ("--no-header --column 1" in advice, "'Ann'" in advice) == (True, False)
    options = "--no-header", "--column", "1", "--weights", "2"
    assert read(content, *options, name=name)[0] == {"items": ["Ann", "Bob", "Cy"], "weights": [101, 102, 103]}


def test_several_columns_are_joined():
    assert read("First,Last\nAnn,Lee\nCher,\n", "--column", "First", "--column", "Last")[0] == {
        "items": ["Ann Lee", "Cher"]
    }


def test_one_entry_is_refused_or_warned_of():
    for name in "a.txt", "a.csv":
        assert "a line of its own" in read("Ann, Bob, Cy, Dee\n", name=name, code=2)
    assert "only one entry" in read('["Ann Bob Cy"]', name="a.json")[1]
    assert "only one entry" in cli("random", "shuffle", "Ann Bob Cy").stderr


def test_it_always_says_what_was_read():
    told = read("Participantes\nAna\nBeto\n", name="a.txt")[1]
    assert "Read 3 entries from a.txt. The first is 'Participantes', and the last is 'Beto'." in told


@pytest.mark.parametrize(
    ("cells", "weights"),
    [
        (["1,200", "1.5"], [1200, 1.5]),
        (["1,200,000", "1,200"], [1_200_000, 1200]),
        (["1.200,50", "1.200"], [1200.5, 1200]),
        (["1\u202f200", "1'200", "1 200,5"], [1200, 1200, 1200.5]),
        (["$1,200.00", "$ 3.00"], [1200, 3]),
        (["12,5 %", "7%"], [0.125, 0.07]),
        (["1.2E+03", "+3"], [1200, 3]),
    ],
)
def test_numbers_as_spreadsheets_format_them(cells, weights):
    content = "name\ttickets\n" + "".join(f"p{n}\t{cell}\n" for n, cell in enumerate(cells))
    assert read(content, "--column", "name", "--weights", "tickets")[0]["weights"] == weights


def test_rows_typed_by_hand():
    content = "name,extra,notes\nAnn,2,paid\nBob, 1\nCy\nDee,,,\n"
    params, told = read(content, "--column", "name", "--bonus", "extra")
    assert params == {"items": ["Ann", "Bob", "Cy", "Dee"], "weights": [3, 2, 1, 1]}
    assert "2 entries got a bonus: 3 more" in told
    for note in "Exported on 2026-03-01", "Total", "Eve;4":
        assert "Line 6" in read(content + note, "--column", "name", code=2)


def test_blank_names():
    content = "name,tickets\nAnn,1\n,n/a\nBob,2\n"
    assert "Line 3 has no name. Fill it in, or pass --skip-blank" in read(content, "--column", "name", code=2)
    params, told = read(content, "--column", "name", "--weights", "tickets", "--skip-blank")
    assert (params, "1 row with no entry: line 3" in told) == ({"items": ["Ann", "Bob"], "weights": [1, 2]}, True)


def test_exclusions_and_duplicates():
    content = 'name,n\nAnn,1\n"Smith, Cy",2\nBob,3\nann ,4\nDee,5\nEve,6\n'
    Path("past.txt").write_text("BOB\nZed\n")
    Path("past.csv").write_text("year,name\n2025,Eve\n")
    excluded = "--exclude", "past.txt", "--exclude", "past.csv", "--exclude", "Smith, Cy"
    params, told = read(content, "--column", "name", "--weights", "n", *excluded, "--merge-duplicates")
    assert params == {"items": ["Ann", "Dee"], "weights": [5, 5]}
    assert all(words in told for words in ("Excluded 3 entries", "not excluded: 'Zed'", "Merged 1 duplicate"))
    assert read(content, "--column", "name", "--bonus", "n", "--merge-duplicates")[0]["weights"][0] == 5
    assert "no file 'passt.txt'" in read(content, "--column", "name", "--exclude", "passt.txt", code=2)


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_list_past_the_limit_is_refused_before_its_rows_are_checked(name):
    content = "name,n\nTotal,1\n" + "Ann,1\n" * 1_200_000
    assert "more than 1,000,000 entries" in read(
        content, *(["--column", "name"] if name == "a.csv" else []), name=name, code=2
    )


def rows_of(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_trial_from_a_spreadsheet_to_a_table():
    rows = [[n, "ab"[n % 2], "fm"[n // 6]] for n in range(12)]
    write_xlsx("trial.xlsx", {"Sheet": [["id", "site", "sex"], *rows]})
    words = (
        "draw split --from trial.xlsx --column id --groups drug=2,placebo=1 --strata site --strata sex --table out.csv"
    )
    assignments = cli_json(*words.split())["outcome"]["assignments"]
    header, *written = rows_of("out.csv")
    assert header == ["id", "site", "sex", "group"]
    assert written == [[*map(str, row), group] for row, group in zip(rows, assignments, strict=True)]
    assert sorted(row[1] + row[2] for row in written if row[3] == "placebo") == ["af", "am", "bf", "bm"]
    assert "never overwritten" in cli(*words.split(), code=2).stderr


def test_text_stays_text_in_a_table():
    Path("a.csv").write_text("name,=note,result\n=1+1,-5,x\n@SUM(A1),+1+2,y\n007,Zo\u00eb,z\n", encoding="utf-8")
    words = "random", "choose", "--from", "a.csv", "--column", "name", "--exclude", "007", "--alternates", 1, "--table"
    cli(*words, "out.csv")
    header, *rows = rows_of("out.csv")
    assert header == ["name", "'=note", "result (original)", "result"]
    assert [row[:2] for row in rows] == [["'=1+1", "-5"], ["'@SUM(A1)", "'+1+2"], ["007", "Zo\u00eb"]]
    assert sorted(row[3] for row in rows) == ["alternate 1", "left out", "winner 1"]
    cli(*words, "out.xlsx")
    cells = [row[0] for row in openpyxl.load_workbook("out.xlsx").active]
    assert [(cell.value, cell.data_type) for cell in cells[1:]] == [("=1+1", "s"), ("@SUM(A1)", "s"), ("007", "s")]


@pytest.mark.parametrize(
    ("words", "header", "rows"),
    [
        ("constrained plan=free:3,pro:1 os=mac,windows -n 200", ["plan", "os"], 200),
        ("shuffle a b c", ["entry", "position"], 3),
        ("match a b c --mode pairs", ["entry", "partner"], 3),
        ("lottery 1 99 -k 4 --alternates 1", ["number", "result"], 5),
        ("split -n 6 --groups 2", ["group"], 6),
    ],
)
def test_a_table_of_any_draw(words, header, rows):
    cli("draw", *words.split(), "--table", "out.csv")
    assert (rows_of("out.csv")[0], len(rows_of("out.csv")) - 1) == (header, rows)


def test_slips_show_the_organiser_no_pair():
    Path("family.csv").write_text("name,household\nAnn,north\nBob,North\n../Cy,south\nDorothea,south\nEve,\n")
    shown = cli(
        *[
            "draw",
            "match",
            "--from",
            "family.csv",
            "--column",
            "name",
            "--apart",
            "household",
            "--mode",
            "gifts",
            "--slips",
            "slips",
        ]
    ).stdout
    assert not any(word in shown for word in ("Ann", "entropy1", "--seed"))
    receipt = json.loads(Path("slips-receipt-for-after-the-party.json").read_text())
    assert receipt["commitment"]["draw_spec"]["params"]["apart"] == [["Ann", "Bob"], ["../Cy", "Dorothea"]]
    slips = [path.read_text().strip() for path in sorted(Path("slips").glob("*.txt"))]
    assert slips == [f"{giver}, you give to {receiver}" for giver, receiver in receipt["reveal"]["outcome"]["pairs"]]


def test_int_and_constrained_point_to_the_exact_operations():
    assert "`lottery`" in cli("draw", "int", 1, 1200000, "-n", 400).stderr
    assert "`records`" in cli("draw", "constrained", "a=x,y", "-n", 200).stderr
    assert not cli("draw", "int", 1, 6).stderr


def test_reveal_writes_the_result_beside_the_rows_that_were_committed_to():
    Path("staff.csv").write_text("name,desk\nann,1\nbob,2\ncy,3\n")
    listed = "--from", "staff.csv", "--column", "name"
    held = cli_json("commit", "shuffle", *listed, "--exclude", "bob")
    finish = "reveal", held["commitment"]["commitment_id"], "--seed", held["seed"], "--table", "order.csv", *listed
    assert "not the list that was committed to" in cli(*finish, code=2).stderr
    order = cli_json(*finish, "--exclude", "bob")["outcome"]["shuffled"]
    assert Path("order.csv").read_text().splitlines() == [
        "name,desk,position",
        f"ann,1,{order.index('ann') + 1}",
        "bob,2,left out",
        f"cy,3,{order.index('cy') + 1}",
    ]


def rules(content, *options, code=0):
    Path("a.csv").write_text(content)
    result = cli("spec", "match", "--from", "a.csv", "--column", "name", *options, code=code)
    return (json.loads(result.stdout)["params"], result.stderr) if code == 0 else result.stderr


def test_a_column_of_partners_keeps_them_apart():
    couples = "name,with\nAnn,bob\nBob,Ann\nCy,Dee\nDee,\nEve,none\nFay,None\n"
    assert rules(couples, "--apart", "with")[0]["apart"] == [["Ann", "Bob"], ["Cy", "Dee"]]
    assert "'Bobb', who is not in the list" in rules(couples.replace("bob", "Bobb"), "--apart", "with", code=2)
    assert "--forbid" in rules("name,with\nAnn,Cy\nBob,Cy\nCy,\nDee,\n", "--apart", "with", code=2)
    for homes in "name,home\nAnn,Ann\nBob,Ann\nCy,-\nDee,-\n", "name,home\n1,3\n2,3\n3,4\n4,n/a\n":
        params = rules(homes, "--apart", "home")[0]
        assert params["apart"] == [params["items"][:2]]


@pytest.mark.parametrize(("option", "told"), [("--apart", "separates nobody"), ("--forbid", "forbids nothing")])
def test_a_column_of_rules_that_does_nothing_is_refused(option, told):
    assert told in rules("name,rule\nAnn,\nBob,none\nCy,none\n", option, "rule", code=2)
    assert "separates nobody" in rules("name,home\nAnn,a\nBob,b\nCy,c\n", "--apart", "home", code=2)


def test_rules_that_name_several_people_or_someone_excluded():
    content = 'name,avoid\nAnn,"Bob; Cy and Eve"\nBob,Eve\nCy,\nDee,\nEve,Ann\n'
    params, told = rules(content, "--forbid", "avoid", "--exclude", "eve")
    assert params["forbid"] == [["Ann", "Bob"], ["Ann", "Cy"]]
    assert "Dropped 2 rules of --forbid avoid about the excluded 'Eve'" in told


@pytest.mark.parametrize("label", ["Total", "All tickets", "\u5408\u8a08"])
def test_a_last_row_that_may_be_a_total_is_asked_about(label):
    content = f"name,n\nAnn,2\nBob,4\nCy,1\n{label},7\n"
    for options in ("--weights", "n"), ("--bonus", "n"), ():
        assert "Line 5" in read(content, "--column", "name", *options, code=2)
    options = "--column", "name", "--weights", "n", "--last-row"
    assert read(content, *options, "total")[0]["weights"] == [2, 4, 1]
    assert read(content, *options, "entry")[0]["weights"] == [2, 4, 1, 7]
    assert len(read("id,name,n\n0,a,1\n1,b,\n2,c,2\n3,d,3\n", "--column", "name", "--bonus", "n")[0]["items"]) == 4


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("first", ["2027", "2027-03-01", "2026/27"])
def test_a_year_above_names_is_asked_about(first, name):
    assert "may be a header" in read(f"{first}\nAnn\nBob\n", name=name, code=2)
    assert read("2027\n14\n9\n", name=name)[0] == {"items": ["2027", "14", "9"]}


def test_files_as_exports_leave_them():
    assert read("name,note\nAnn,a\0b\nBob,\n", "--column", "name")[0] == {"items": ["Ann", "Bob"]}
    assert "not a text file" in read(b"PK\x03\x04\x14\0 some archive of some length", code=2)
    assert "several columns and no header" in read("Lee,Ann,Chair\nRay,Bob,Member\n", name="a.txt", code=2)
    for name in "a.jsonl", "a.json", "a":
        assert read('{"name": "Ann"}\n\n{"name": "Bob"}\n', "--column", "name", name=name)[0] == {
            "items": ["Ann", "Bob"]
        }
    assert "Line 2" in read('{"name": "Ann"}\n{"name": \n', name="a.jsonl", code=2)
    told = read("name,extra\nAnn,1\n", "--column", "name", "--bonus", "bonus", code=2)
    assert ("no column 'bonus'" in told, "--no-header" in told) == (True, False)


def test_an_exclusion_is_never_lost():
    def left(*excluded, code=0):
        return read("name\n@ann\nbob\ncy\ndee\n", "--column", "name", "--exclude", *excluded, code=code)

    for content, items in ("bob", ["@ann", "cy", "dee"]), ("\ufeff\n", ["@ann", "bob", "cy", "dee"]):
        Path("won.txt").write_text(content, "utf-8")
        assert left("won.txt")[0]["items"] == items
    for slip in "Bobb", "bob,Bobb", "past.text":
        assert "no entry and no file" in left(slip, code=2)
    Path("winners.csv").write_text("result,entry,number\nGold,'@ann,\nWinner 2,cy,\nAlternate 1,bob,\n")
    assert left("winners.csv")[0]["items"] == ["bob", "dee"]
    words = "random", "choose", "--from", "a.csv", "--column", "name", "--alternates", 1, "--table", "drawn.csv"
    (winner,) = cli_json(*words)["items"]
    assert {*left("drawn.csv")[0]["items"], winner} - {winner} == {"@ann", "bob", "cy", "dee"} - {winner}
    assert winner not in left("drawn.csv")[0]["items"]
    for content in "year,who\n2025,bob\n", "bob@example.org\n":
        Path("past.csv").write_text(content)
        assert "past.csv" in left("past.csv", code=2)


def test_no_separator_in_a_cell_can_start_a_formula():
    Path("a.csv").write_text('name,note\n"x;=1+1","y;=2+2;z"\nBob,"a\t@b"\n')
    cli("random", "shuffle", "--from", "a.csv", "--column", "name", "--table", "out.csv")
    assert rows_of("out.csv")[1][0] == "x;'=1+1"
    for delimiter in ",;\t":
        rows = csv.reader(Path("out.csv").read_text().splitlines(), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.startswith(("=", "@"))]
