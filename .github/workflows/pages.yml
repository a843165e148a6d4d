# Publishes the site. For online play, set the repository variable JOODI_CAFE to a café's
# wss:// address, or JOODI_RELAY to a broker's.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: actions/configure-pages@v6
        id: pages
      - run: pip install --editable .
      - run: joodi build site --cafe "$CAFE" --relay "$RELAY" --url "$URL"
        env:
          CAFE: ${{ vars.JOODI_CAFE }}
          RELAY: ${{ vars.JOODI_RELAY }}
          URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - uses: actions/deploy-pages@v5
        id: deploy
