# Built by ProperDocs, which continues MkDocs 1.x. With SITE_URL and REPO_URL set, the pages have their addresses filled in.
site_name: Entropy
site_description: Random draws with receipts that others can check
site_url: !ENV SITE_URL
repo_url: !ENV REPO_URL
edit_uri: ""
use_directory_urls: false
hooks: [docs/hooks.py]
exclude_docs: |
  /publishing/
  /theme/
  /*.py
  __pycache__/

theme:
  name: materialx
  custom_dir: docs/theme
  font: false # the default fonts come from another host
  favicon: images/icon.svg
  icon:
    logo: material/dice-5
  features:
    - content.code.copy
    - content.tabs.link
    - navigation.footer
    - search.highlight
  palette:
    - media: "(prefers-color-scheme)"
      toggle: { icon: material/brightness-auto, name: Switch to light mode }
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-sunny, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-night, name: Follow the system's mode }
extra_css: [site.css]
extra:
  generator: false

plugins:
  - search:
      provider: pagefind # Lunr reads the dashes of `--require` as "not"
      pagefind: { include_characters: "._-" }

markdown_extensions:
  - md_in_html
  - tables
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.highlight:
      pygments_lang_class: true
      # A `console` block holds commands that the tests do not run. It has no prompts.
      extend_pygments_lang: [{ name: console, lang: bash }]
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Make a draw: draw.html
  - Verify page: verify.html
  - Get started:
      - install.md
      - quick-start.md
      - clients.md
      - checking.md
  - Recipes:
      - recipes/chat.md
      - recipes/agents.md
      - recipes/browser.md
      - recipes/giveaway.md
      - recipes/game.md
      - recipes/rota.md
      - recipes/team.md
      - recipes/trial.md
      - recipes/audit-sample.md
      - recipes/wait-list.md
      - recipes/gift-exchange.md
      - recipes/test-data.md
      - recipes/auditor.md
  - Guides:
      - operations.md
      - files.md
      - testing-sequences.md
      - deploying.md
      - witnesses.md
  - Reference:
      - tools.md
      - commands.md
      - python.md
      - settings.md
      - log.md
      - compatibility.md
  - Threat model: THREAT_MODEL.md
  - Measurements:
      - evidence.md
      - speed.md
  - Specification:
      - Contents: spec/README.md
      - spec/overview.md
      - spec/encoding.md
      - spec/stream.md
      - spec/arithmetic.md
      - spec/draws.md
      - spec/limits.md
      - spec/distributions.md
      - spec/dice.md
      - spec/lottery.md
      - spec/match.md
      - spec/exchange.md
      - spec/split.md
      - spec/batch.md
      - spec/fields.md
      - spec/deal.md
      - spec/explore.md
      - spec/records.md
      - spec/beacon.md
      - spec/verification.md
      - spec/assurance.md
      - spec/verdicts.md
      - spec/history.md
      - spec/codes.md
      - spec/audit.md
      - spec/tickets.md
      - spec/witness.md
      - spec/issuers.md
      - spec/recovery.md
      - spec/asking.md
      - spec/conformance.md
      - spec/security.md
      - spec/extending.md
      - spec/older.md
      - spec/glossary.md
      - spec/references.md
      - schemas/index.md
  - The project:
      - reimplementing.md
      - architecture.md
      - CONTRIBUTING.md
      - SECURITY.md
      - CHANGELOG.md
