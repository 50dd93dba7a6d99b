// How draw.html reads a list: what it takes as it is, what it asks about, and what it refuses.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { names, page, plan } from "./support/form.mjs";

const chancesOf = ({ draw_spec: { params } }) =>
  Object.fromEntries(params.items.map((item, i) => [item, params.weights?.[i] ?? 1]));

describe("the cases that the command line runs too", () => {
  const { lists, prizes } = JSON.parse(
    readFileSync(new URL("../../../tests/list-cases.json", import.meta.url), "utf8"),
  );
  const WORDS = {
    heading: /a heading\?$/,
    total: /a total\?$/,
    cell_error: /shows the error/,
    counts: /give the chances\?$/,
    duplicates: /is listed more than once/,
    addresses: /holds an email address/,
  };

  for (const { lines, asks, chances } of lists) {
    it(`asks about ${asks ?? "nothing"} in ${lines.join(" | ")}`, () => {
      const list = lines.join("\n");
      const result = plan({ list });
      if (asks === null) assert.deepEqual(result.draw_spec?.params.items ?? result.message, lines);
      else assert.match(result.message, WORDS[asks]);
      if (chances) assert.deepEqual(chancesOf(plan({ list }, "Yes")), chances);
    });
  }

  for (const { text, asks } of prizes) {
    it(`${asks ? "asks about" : "takes"} the prize ${text}`, () => {
      const { options = [], draw_spec } = plan({ prizes: text });
      assert.deepEqual([options.length > 0, draw_spec === undefined], [asks, asks]);
    });
  }
});

describe("the list", () => {
  const ABC = ["Ann", "Bob", "Cy"];
  for (const [list, replies, entries] of [
    ["\ufeff Ann \r\nBob\n\u200b\n\nCy\n", [], ABC],
    ["Names\nAnn\nBob\nCy", ["It is a heading"], ABC],
    ["2027\nAnn\nBob\nCy", ["It is a heading"], ABC],
    ["Who came:\nAnn\nBob", ["It is an entry"], ["Who came:", "Ann", "Bob"]],
    ["Spring\n\nAnn\nBob\nCy", ["It is a heading"], ABC],
    ["2027\n2028\n2029", [], ["2027", "2028", "2029"]],
    ["id,name\n7,Ann\n9,Bob\n4,Cy", ["Column 2", "It is a heading", "No"], ABC],
    ["Ann\ta@example.org\nBob\tb@example.org\nCy\tc@example.org", ["Column 1", "It is an entry"], ABC],
    ["Lee, Ann\nWu, Bob", ["Each whole line", "It is an entry"], ["Lee Ann", "Wu Bob"]],
    ['"Lee, Ann";1\n"Wu ""B""";2', ["Column 1", "It is an entry", "No"], ["Lee, Ann", 'Wu "B"']],
    ["Ann\nBob\nCy\nTotal: 3", ["It is a total"], ABC],
    ["Ann,3\nBob,1\nCy,2\nAll,6", ["Column 1", "It is an entry", "It is a total", "No"], ABC],
    ["Ann,3\n,1\nBob,1\nCy,9", ["Column 1", "It is an entry", "Leave them out", "No"], ABC],
    ["Ann\nBob\nCy\nANN\u200b", ["One person: count each"], ABC],
    ["Ann\nBob\nAnn", ["Different people"], ["Ann", "Bob", "Ann"]],
    ["Ann, Bob, Cy", ["Split it into 3"], ABC],
    ["008-010", ["Use each number"], ["008", "009", "010"]],
    ["1-2 and 8-9", ["Use each number: 4"], ["1", "2", "8", "9"]],
    ["1 to 2\n5\n8–9, 11-12", ["Use each number: 7"], ["1", "2", "5", "8", "9", "11", "12"]],
    ["1-2,100-101", ["Use each number: 4"], ["1", "2", "100", "101"]],
    ["1-3\n3-4", ["Use each number", "One person: count each"], ["1", "2", "3", "4"]],
    ["Tickets\n1-2\n8-9", ["It is a heading", "Use each number"], ["1", "2", "8", "9"]],
    ["0,Ann\n1,Bob\n2,Cy\n3,Dee", ["Column 2", "It is an entry"], [...ABC, "Dee"]],
    ["9-10\n10-11", ["Each line is one entry"], ["9-10", "10-11"]],
    ["sep=;\r\nLee, Ann, Dr;a\r\nWu, Bob, Mr;b", ["Column 1", "It is an entry"], ["Lee, Ann, Dr", "Wu, Bob, Mr"]],
    ["Ann\nBob, Cy\nDee", ["Each is one entry"], ["Ann", "Bob, Cy", "Dee"]],
    ["Ann\n1-50\nDee", ["Each is one entry"], ["Ann", "1-50", "Dee"]],
    ["Ann\vBob\u0085Cy", [], ABC],
    ["Ann;1,5\nBob;2,5\nCy;0,5", ["Column 1", "It is an entry"], ABC],
    ['"Lee, Ann"\nBob | B\nCy', ["Each is one entry"], ["Lee, Ann", "Bob | B", "Cy"]],
    ["Zo\u00eb\nBob\nZoe\u0308", ["One person: count each"], ["Zo\u00eb", "Bob"]],
    ["react@18.2\nlogo@2x.png\n@ann.lee", [], ["react@18.2", "logo@2x.png", "@ann.lee"]],
  ]) {
    it(`reads ${JSON.stringify(list)}`, () => {
      const result = plan({ list }, ...replies);
      assert.deepEqual(result.list?.entries ?? result.message, entries);
    });
  }

  it("refuses what it cannot take, with no way round", () => {
    for (const [fields, words, ...replies] of [
      [{ list: "" }, /Paste the entries/],
      [{ list: ",,\n,," }, /Paste the entries/],
      [{ list: "Ann" }, /only one entry/],
      [{ list: "Ann\nann" }, /at least two/, "One person: count each"],
      [{ list: "Ann\n#N/A\nCy" }, /^Line 2 shows the error “#N\/A”/],
      [{ list: "Ann\nBob <bob@example.org>" }, /email address/],
      [{ list: "a@example.org, b@example.org" }, /email address/],
      [{ list: "Ann,1\nWu, Bob,2" }, /^Line 2, “Wu Bob 2”, has more cells than the first/, "Column 1"],
      [{ list: "Ann\nbob\uff20example.org" }, /email address/],
      [{ list: "1-999999" }, /up to 50,000/, "Use each"],
      [{ list: "1-2,500" }, /no comma in it/],
      [{ list: "sep=;\n;" }, /Paste the entries/],
      [{ list: "Ann\nB\ud83d" }, /half of a character/],
      [{ title: "Write to me@example.org" }, /email address/],
      [{ title: "Prizes: Gold" }, /cannot start/],
      [{ winners: "51" }, /only 50 entries/],
      [{ list: "Ann 0\nBob 0\nCy 0" }, /No entry has a chance/, "Yes"],
      [{ list: "Ann 0\nBob 1\nCy 2", winners: "3" }, /only 2 entries can win/, "Yes"],
      [{ winners: "1.5" }, /whole number/],
      [{ winners: "2", prizes: "Gold" }, /2 winners, but listed 1 prize/],
      [{ alternates: "50" }, /Only 49/],
      [{ prizes: "Gold; Silver" }, /several prizes/],
      [{ prizes: "a".repeat(1000) }, /1,000 characters/],
      [{ kind: "teams", teams: "51" }, /only 50 entries/],
    ]) {
      const { message, options } = plan(fields, ...replies);
      assert.match(message, words);
      assert.deepEqual(options, []);
    }
  });

  // Each would take minutes if the work grew with the square of the length.
  it("reads a very long line, a long run of combining marks and a very wide table", () => {
    const wideRow = "1,".repeat(50_000);
    for (const [list, count, ...replies] of [
      [`Ann\n\n${"x".repeat(500_000)}`, 2],
      [`Ann\nb${"\u0301".repeat(200_000)}${"\u0316".repeat(200_000)}`, 2],
      [
        `${wideRow}\n${names(40_000).join(",7\n")},7\n${wideRow}`,
        40_001,
        "Column 1:",
        "It is a heading",
        "It is an entry",
        "No",
      ],
    ]) {
      assert.equal(plan({ list }, ...replies).list.entries.length, count);
    }
  });
});

describe("a file", () => {
  const read = (bytes, answers = new page.Answers()) => page.textOf(new Blob([bytes]), answers);

  it("is read with no question in UTF-8 or UTF-16, and refused if it is not text", async () => {
    assert.equal(await read(Buffer.from("\ufeffZoë", "utf16le")), "Zoë");
    assert.equal(await read(Buffer.from("\ufeffZoë")), "Zoë");
    await assert.rejects(read(Buffer.from("PK\x03\x04\0\0")), { message: /is not text/, options: [] });
  });

  it("is shown in each older encoding, for the organiser to choose", async () => {
    const bytes = Buffer.from([0xa3, ...Buffer.from("ucja\nOmar")]);
    const stop = await read(bytes).catch((error) => error);
    assert.deepEqual(stop.options.slice(0, 2), ["“£ucja” (Western European)", "“Łucja” (Central European)"]);
    const answers = new page.Answers();
    answers.give(stop, 1);
    assert.equal(await read(bytes, answers), "Łucja\nOmar");
  });
});

describe("what the organiser can tick", () => {
  it("leaves out a heading that nothing gives away", () => {
    const ticked = ["The first line, “Choir”, is a heading"];
    assert.deepEqual(plan({ list: "Choir\nInes\nOmar", ticked }).list.entries, ["Ines", "Omar"]);
    assert.deepEqual(plan({ list: "Pia\nInes\nOmar", ticked }).list.entries, ["Pia", "Ines", "Omar"]);
  });

  it("joins two columns where no name repeats", () => {
    const fields = { list: ";Omar\nVidal;Ines", ticked: ["Join a second column to the names, such as the surname"] };
    assert.deepEqual(plan(fields, "Column 2", "Column 1", "It is an entry").list.entries, ["Omar", "Ines Vidal"]);
  });

  it("takes chances from a column that does not look like them", () => {
    const fields = { list: "Ines,1500\nOmar,2000", ticked: ["A column gives each entry's number of chances"] };
    assert.deepEqual(chancesOf(plan(fields, "Column 1", "It is an entry", "Column 2")), { Ines: 1500, Omar: 2000 });
  });
});

describe("a column of chances", () => {
  const NAMES = ["Column 1", "It is an entry"];

  it("is asked about, with or without a word after each number", () => {
    for (const list of ["Ines,3\nOmar,1", "Ines, 3 tickets\nOmar, 1 ticket"]) {
      assert.deepEqual(chancesOf(plan({ list }, ...NAMES, "Column 2")), { Ines: 3, Omar: 1 });
      assert.deepEqual(chancesOf(plan({ list }, ...NAMES, "No")), { Ines: 1, Omar: 1 });
    }
  });

  it("is not looked for in row numbers, phone numbers or a draw of teams", () => {
    assert.equal(plan({ list: "1,Ines,5550101\n2,Omar,5550177" }, "Column 2", "It is an entry").list.chances, null);
    assert.equal(plan({ list: "Ines,3\nOmar,1", kind: "order" }, ...NAMES).list.chances, null);
  });

  it("names the line and the entry of a cell that is no count", () => {
    for (const cell of ["", "-2", "1.000", "two"]) {
      const { message } = plan({ list: `Ines;3\n\nOmar;${cell}\nPia;1\nRaj;7` }, ...NAMES, "Column 2");
      assert.match(message, /^Line 3, “Omar”, has .* for its chances/);
    }
  });
});

describe("counts after names", () => {
  const list = "Ines 4\nOmar 1\nPia 2";

  it("can be left as part of the names", () => {
    assert.deepEqual(chancesOf(plan({ list }, "No")), { "Ines 4": 1, "Omar 1": 1, "Pia 2": 1 });
  });

  it("are read on a single line too", () => {
    assert.deepEqual(chancesOf(plan({ list: "Ines x4, Omar, Pia" }, "Split", "Yes")), { Ines: 4, Omar: 1, Pia: 1 });
  });

  it("are never dropped in silence from an order, which has no chances", () => {
    assert.match(plan({ list, kind: "order" }).message, /^Line 1, “Ines 4”.*Only a draw of winners/);
    const { params } = plan({ list, kind: "order" }, "Leave the numbers out").draw_spec;
    assert.deepEqual(params, { items: ["Ines", "Omar", "Pia"] });
  });
});

describe("quotation marks", () => {
  const entries = (list, ...replies) => plan({ list }, ...replies).list.entries;
  const FIRST_COLUMN = ["Column 1", "It is an entry"];

  it("swallow no rows unless the organiser says that they are one cell", () => {
    for (const delimiter of ["\t", ","]) {
      const list = 'Ines|"so good\nOmar|fine\nPia|6 foot 2"\nRaj|none'.replaceAll("|", delimiter);
      assert.match(plan({ list }).message, /^A quotation mark in line 1/);
      assert.deepEqual(entries(list, "Read quotation marks", ...FIRST_COLUMN), ["Ines", "Omar", "Pia", "Raj"]);
      assert.deepEqual(entries(list, "They are all one cell", ...FIRST_COLUMN), ["Ines", "Raj"]);
    }
    assert.match(plan({ list: '"Ines\nOmar"\nLee, Pia' }, "Each whole", "It is an entry").message, /several entries/);
  });

  it("can be read as text where they do not close a cell", () => {
    assert.match(plan({ list: 'Ines\tyes\nOmar\t"Oh" he said\nPia\tno' }).message, /^Line 2 has a quotation mark/);
    assert.deepEqual(entries('"Doc" Ines\ta\nOmar\tb', "Read quotation", ...FIRST_COLUMN), ['"Doc" Ines', "Omar"]);
    assert.deepEqual(entries('Ines\n"Omar\nPia', "Read quotation marks"), ["Ines", '"Omar', "Pia"]);
  });

  it("are not asked about where a spreadsheet wrote them, or round a nickname", () => {
    assert.deepEqual(entries('Ines,"1 Mill Lane\nLeeds"\nOmar,"Hull, UK"', ...FIRST_COLUMN), ["Ines", "Omar"]);
    assert.deepEqual(entries('"Doc" Ines\nOmar "O" Aziz'), ['"Doc" Ines', 'Omar "O" Aziz']);
  });
});

describe("headings and totals between the rows", () => {
  const PEOPLE = ["Ines", "Omar", "Pia", "Raj"];
  const TABLE = ["Column 1", "It is a heading"];
  for (const [list, ...replies] of [
    ["who,desk,floor\nSales,,\nInes,a,b\nOmar,c,d\nLegal,,\nPia,e,f\nRaj,g,h", ...TABLE, "They are headings"],
    ["Altos\nInes\ta\nOmar\tb\nBasses\nPia\tc\nRaj\td", ...TABLE, "It is a heading"],
    ["Choir 2027,\nName,Desk\nInes,a\nOmar,b\nPia,c\nRaj,d", ...TABLE, "It is a heading"],
    ["Altos:\nInes\nOmar\nBasses:\nPia\nRaj", "It is a heading", "It is a heading"],
    ["Name\nInes\nOmar\nName\nPia\nRaj", "It is a heading", "It is a heading"],
    ["Ines\nOmar\nSubtotal 2\nPia\nRaj\nTotal 4", "They are totals"],
    ["who,desk,floor\nInes,a,b\nOmar,,\nPia,e,f\nRaj,g,h", ...TABLE, "It is an entry"],
    ["who,diet\nInes,vegan\nOmar,\nPia,no nuts\nRaj,", ...TABLE],
    ["who,desk,floor\nInes,a,b\nOmar,c,\nPia,e,f\nRaj,,", ...TABLE],
  ]) {
    it(`reads ${JSON.stringify(list)}`, () => {
      const result = plan({ list }, ...replies);
      assert.deepEqual(result.list?.entries ?? result.message, PEOPLE);
    });
  }
});

describe("a repeated name", () => {
  const list = "no,first,last,mail\n1,Mia,Roth,r@example.org\n2,Leo,Sand,s@example.org\n3,Mia,Toft,t@example.org";
  const FIRST_NAMES = ["Column 2", "It is a heading"];

  it("is offered a second column that can be published, then keeping, and merging last", () => {
    const { message, options } = plan({ list, kind: "order" }, ...FIRST_NAMES);
    assert.match(message, /^“Mia” is listed more than once, in lines 2 and 4/);
    assert.deepEqual(options, [
      "Add to each name: Column 3: “last”, “Roth”",
      "Add to each name: Column 1: “no”, “1”",
      "Different people: keep every line",
      "One person: count each name once",
    ]);
    const { entries } = plan({ list }, ...FIRST_NAMES, "Add to each name: Column 3").list;
    assert.deepEqual(entries, ["Mia Roth", "Leo Sand", "Mia Toft"]);
  });

  it("is asked about again if the second column leaves a repeat", () => {
    const twice = "Mia,Roth\nMia,Toft\nMia,Roth";
    const { options } = plan({ list: twice }, "Column 1", "It is an entry", "Add to each name");
    assert.match(options[0], /^Different people/);
  });

  it("can be one entry with all of its chances, and is not counted once if they differ", () => {
    assert.deepEqual(chancesOf(plan({ list: "Mia\nLeo\nmia" }, "One person: add up")), { Mia: 2, Leo: 1 });
    const counted = { list: "Mia x2\nLeo\nMia x3" };
    assert.equal(plan(counted, "Yes").options.at(-1), "One person: add up their chances");
    assert.deepEqual(chancesOf(plan(counted, "Yes", "One person")), { Mia: 5, Leo: 1 });
  });
});
