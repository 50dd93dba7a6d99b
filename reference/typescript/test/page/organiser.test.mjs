// The organiser's whole job on draw.html: from an empty page to a result that is copied and printed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { fileURLToPath } from "node:url";
import { audit } from "../support/audit.mjs";
import { printedLines, tapPrint } from "../support/paper.mjs";
import { choose, commit, NAMES, publicAt, reveal } from "../support/records.mjs";
import { down, honest, SIGNATURES, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

const PYTHON_COMMAND = process.env.ENTROPY ?? fileURLToPath(new URL("../../../../.venv/bin/entropy", import.meta.url));

const at = timeOfRound(1000);
const TICKETS = { "Ines Vidal": 12, "Omar Aziz": 1, "Pia Lund": 5, "=Raj": 2, "Sam Reed": 3, Tove: 0, "Uma Rao": 1 };
const RAFFLE = ["Member\tTickets", ...Object.entries(TICKETS).map((row) => row.join("\t"))].join("\n");
const PUPILS = [
  "Léa Faure",
  "Léa Noël",
  "Jörg Kühn",
  "Ada Obi",
  "Tom Hart",
  "Zoë Marsh",
  "Ravi Nair",
  "Tom Bell",
  "Ivy Chen",
];
const CLASS_FILE = ["sep=;", "No;Surname;First name"]
  .concat(PUPILS.map((name, i) => `${i + 1};${name.split(" ").reverse().join(";")}`))
  .join("\r\n");

describePage("the organiser", (world) => {
  async function afterTheDraw() {
    world.relays.serve(honest(1000));
    await world.maker.setClock(at);
  }

  /** Python judges the saved receipt, against the link that was posted before the draw. This is a test's last step. */
  function checkInPython(test, receipt, post) {
    if (!existsSync(PYTHON_COMMAND)) return test.skip("All but Python's check passed. Set ENTROPY to its command.");
    const file = join(world.folder, "receipt.json");
    writeFileSync(file, receipt);
    const known = ["--id", post.split("\n").at(-1), "--held-since", new Date(timeOfRound(256)).toISOString()];
    const env = { ...process.env, ENTROPY_NTP_SERVER: "off", ENTROPY_COMMITMENT_LOG: join(world.folder, "log") };
    const verdict = execFileSync(PYTHON_COMMAND, ["verify", file, ...known, "--require", "fair"], { env });
    assert.match(verdict.toString(), /Valid: fair/);
  }

  it("takes a weighted raffle from the empty page to a posted result, with a winner replaced", async (test) => {
    const { maker, reader, page } = world;
    await maker.start({ list: RAFFLE, title: "Club raffle", prizes: "A hamper\nBook token x2", at });
    await maker.tap("Column 1: “Member”, “Ines Vidal”");
    await maker.tap("It is a heading");
    await audit(page, "raffle, chances asked");
    await maker.tap("Column 2: “Tickets”, “12”");
    assert.match(
      await maker.text("#reading"),
      /Read 7 entries.*24 chances in all.*most is 12, for “Ines Vidal”.*Toveno chance/,
    );
    await audit(page, "raffle, form");
    assert.match(await maker.review(), /different numbers of chances\. No entry can win twice/);
    await audit(page, "raffle, review");
    await maker.make();
    await maker.assertOnFirstScreen("#countdown");
    const post = await maker.copied("Copy the post");
    await audit(page, "raffle, post");

    await maker.setClock(at - 30_000);
    await maker.sees("nothing to do but wait");
    await audit(page, "raffle, last minute");
    await maker.leave();
    await afterTheDraw();
    await maker.load();
    await maker.assertOnFirstScreen("#yours");
    await audit(page, "raffle, coming back");
    await maker.tap("Show the result");
    await maker.text("#result");
    await maker.assertOnFirstScreen("#result");
    const { text: receipt } = await maker.saved("Save the receipt");
    const {
      commitment,
      reveal: { outcome },
    } = JSON.parse(receipt);
    assert.deepEqual(commitment.draw_spec.params, {
      items: Object.keys(TICKETS),
      weights: Object.values(TICKETS),
      k: 3,
      alternates: 3,
    });
    const [first, second, third] = outcome.items;
    const [standIn] = outcome.alternates;
    const winners = [`1st: ${first} wins A hamper`, `2nd: ${second} wins Book token`, `3rd: ${third} wins Book token`];
    assert.deepEqual(await maker.texts(".winners strong"), [first, second, third]);
    assert.ok((await maker.copied("Copy the result")).includes(`The winners\n${winners.join("\n")}\n\nThe alternates`));
    const resultPost = await maker.copied("Copy the result post");
    assert.ok(resultPost.includes(winners.join("\n")) && resultPost.endsWith(post.split("\n").at(-1)), resultPost);
    assert.ok((await maker.value("#short-result-post")).includes(winners.join("\n")));
    await tapPrint(maker);
    const printed = await printedLines(page, "raffle");
    assert.deepEqual([printed[0], ...printed.slice(2, 6)], ["Club raffle", "The winners", ...winners]);
    await audit(page, "raffle, result");

    await page.select("#absent", `2nd: ${second}`);
    await maker.tap("Replace this winner");
    await page.reload();
    const replaced = `2nd: ${standIn} wins Book token (an alternate, in place of ${second})`;
    assert.ok((await maker.value("#result-post")).includes(replaced));
    assert.ok((await printedLines(page, "raffle, replaced")).includes(replaced));
    const { text: table } = await maker.saved("Save the table");
    assert.ok(table.replace(/"'(=Raj)"/g, "$1").includes(`\r\n2nd,${standIn},Book token,${second}\r\n`), table);
    assert.ok(table.includes(`"'=Raj"`) && !table.includes(",=Raj"), table);
    await maker.sees("1 cell starts with an added apostrophe");
    await audit(page, "raffle, replaced");
    await maker.tap("Undo the last replacement");
    assert.equal(await maker.value("#result-post"), resultPost);

    await page.goto(post.split("\n").at(-1));
    await reader.trust();
    assert.ok((await reader.copied("Copy the result")).includes(winners.join("\n")));
    assert.match(await reader.text("#maker"), /^You made this draw/);
    checkInPython(test, receipt, post);
  });

  it("takes a class list from Excel, with two name columns, to teams that are copied and printed", async (test) => {
    const { maker, reader, page, folder } = world;
    writeFileSync(join(folder, "class.csv"), Buffer.from(CLASS_FILE, "latin1"));
    await maker.start({ kind: "teams", teams: "4", title: "Science fair", at });
    await (await page.$("#file")).uploadFile(join(folder, "class.csv"));
    await maker.sees("Which of these is spelt right?");
    await audit(page, "class, encoding");
    await maker.tap("“Léa, Noël, Kühn, Jörg” (Western European)");
    await maker.tap("Column 3: “First name”, “Léa”");
    await maker.tap("It is a heading");
    await audit(page, "class, namesakes");
    await maker.tap("Add to each name: Column 2: “Surname”, “Faure”");
    assert.deepEqual(await maker.texts("#reading li"), PUPILS);
    await audit(page, "class, form");
    assert.match(await maker.review(), /4 teams from 9 entries\.Each team has 2 or 3 members/);
    const post = await maker.make();

    world.relays.serve(down);
    await maker.setClock(at);
    await maker.sees("could not be fetched yet");
    await audit(page, "class, no relay");
    await afterTheDraw();
    await maker.text("#result");
    const { text: receipt } = await maker.saved("Save the receipt");
    const { assignments } = JSON.parse(receipt).reveal.outcome;
    const teams = [1, 2, 3, 4].map((n) => [`Team ${n}`, ...PUPILS.filter((_, i) => assignments[i] === `Team ${n}`)]);
    const asText = teams.map((lines) => lines.join("\n")).join("\n\n");
    for (const [name, person] of Object.entries({ maker, reader })) {
      if (person === reader) await page.goto(post.split("\n").at(-1));
      await person.sees("Copy the result");
      assert.ok((await person.copied("Copy the result")).endsWith(`\n\n${asText}`));
      assert.deepEqual((await printedLines(page, `class, ${name}`)).slice(2, -1), teams.flat());
      await tapPrint(person);
      await audit(page, `class, result for the ${name}`);
    }
    assert.match(await reader.text("#draw"), /9 entries put into 4 teams.*The teams/);
    checkInPython(test, receipt, post);
  });

  it("keeps the form and its answers through a reload and Back, until it is cleared", async () => {
    const { maker, page } = world;
    await maker.start({ list: "Choir\nInes x2\nOmar\nPia", title: "Solo" });
    await maker.tap("Yes: “Ines” has 2 chances");
    await maker.tick("The first line, “Choir”, is a heading");
    await maker.tick("An entry can win more than once");
    await page.reload();
    const review = await maker.review();
    assert.match(review, /^Solo1 winner from 3 entries.*can win more than once.*4 chances in all/);
    await page.reload();
    assert.equal(await maker.text("#review"), review);
    const post = await maker.make();
    await page.reload();
    assert.equal(await maker.value("#post"), post);
    await page.evaluate(() => history.back());
    await maker.sees("Your draws");
    assert.equal(await maker.value("#title"), "Solo");
    await maker.tap("Clear the form");
    await page.reload();
    assert.deepEqual(await page.$$eval("#list, #title", (fields) => fields.map(({ value }) => value)), ["", ""]);
    await maker.tap("Show the post");
    await maker.tap("Forget this draw");
    await maker.sees("What to draw");
    assert.equal(await page.evaluate(() => localStorage.length), 0);
  });

  it("draws as soon as possible, however long the review stays open, and offers that for a time too near", async () => {
    const { maker, page } = world;
    await maker.start({ list: "1-5 and 11-15", at: timeOfRound(256) + 100_000 });
    await maker.tap("Use each number: 10 entries");
    assert.match(await maker.review(), /too near.*Choose .* or later/);
    await audit(page, "too near");
    await maker.tap("Draw as soon as possible");
    assert.match(await maker.text("#review"), /15:25 UTC/);
    await afterTheDraw();
    assert.match(await maker.make(), /The draw is on .*16:02 UTC/);
  });

  it("opens a draw that release 1.2.0 made and stored, and warns of a redraw with one name added", async () => {
    const { maker, page } = world;
    // That release stored the commitment alone, under this key.
    const made = commit(choose(NAMES, { k: 1, alternates: 3 }), {
      ...publicAt(1000),
      description: "Bike\nPrizes: A bike",
    });
    await page.evaluate(
      (key, text) => localStorage.setItem(key, text),
      `entropy/made/${made.commitment_id}`,
      JSON.stringify(made),
    );
    await afterTheDraw();
    await maker.start({ list: [...NAMES, "zed"].join("\n"), title: "Second chance", prizes: "A red bike" });
    await maker.review();
    assert.match(await maker.text("#twice"), /“Bike”.*has largely the same entries and a similar prize/);
    await maker.tap("Show the earlier draw");
    const { items } = reveal(made, { beacon_signature: SIGNATURES[1000] }).reveal.outcome;
    assert.equal(await maker.text(".winners strong"), items[0]);
  });
});
