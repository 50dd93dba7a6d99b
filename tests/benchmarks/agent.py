"""What each job costs an agent: the characters of compact JSON that it sends and reads, over stdio."""

from pathlib import Path

from entropy_core.encoding import compact
from support.clients import Stdio

PICK = {"operation": "choose", "params": {"items": ["ann", "bob", "cy"]}}
ROLL = {"operation": "dice", "params": {"notation": "1d20+5"}}
SPLIT = {"operation": "split", "params": {"groups": {"train": 0.8, "dev": 0.1, "test": 0.1}}}
ROWS = {"path": "rows.csv", "column": "id"}


def characters():
    Path("rows.csv").write_text("id\n" + "".join(f"row-{n:05}\n" for n in range(40_000)))
    sizes = []

    def call(tool, **arguments):
        result = server.call(tool, **arguments)
        assert "error" not in result
        sizes.append((len(compact(arguments)), len(compact(result))))
        return result

    def report(job):
        sent, read = map(sum, zip(*sizes, strict=True))
        print(f"| {job} | {len(sizes)} | {sent:,} | {read:,} |")
        sizes.clear()

    with Stdio(ENTROPY_FOLDER=str(Path.cwd()), ENTROPY_VERIFY_URL="https://example.org/verify.html") as server:
        tools = server.ask({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})["result"]
        print(f"`tools/list`: {len(compact(tools).encode()):,} bytes")
        asked = call("ask_to_draw", draw_spec=PICK, description="the reviewer")["commitment_id"]
        server.call("commitment", operation="reveal", commitment_id=asked, challenge="from the card", card=True)
        call("commitment", operation="reveal", commitment_id=asked, quiet=True)
        report("pick one of three and prove it, with the card")
        asked = call("ask_to_draw", draw_spec=PICK, description="the reviewer")["commitment_id"]
        call("commitment", operation="reveal", commitment_id=asked, challenge="482913570264", brief=True)
        report("the same, with two links and a phrase")
        for number in range(30):
            call("commitment", operation="draw", draw_spec=ROLL, topic="game", quiet=True, description=f"roll {number}")
        report("thirty `quiet` rolls under a topic")
        call("commitment", operation="history", topic="game", brief=True)
        report("the link to their history")
        for params in [{"n": 52}] + [{}] * 17:
            call(
                "commitment",
                operation="draw",
                draw_spec={"operation": "deal", "params": params},
                topic="deck",
                quiet=True,
            )
        report("eighteen `quiet` cards from a deck")
        call("random", operation="choose", params={"k": 50}, items_from=ROWS)
        report("50 of a file's 40,000 rows")
        call("commitment", operation="draw", draw_spec=SPLIT, items_from=ROWS, save_to="split.csv")
        report("those rows split 80/10/10 into a table, with a receipt")
