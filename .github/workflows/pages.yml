# Exports the live lessons and publishes them on GitHub Pages. docs/handing-out.md has the steps.
name: Publish the lessons

on:
  push:
  workflow_dispatch: # adds the "Run workflow" button to the Actions tab

permissions: {}

# One deployment at a time. A run for another branch must not replace a waiting one.
concurrency: pages-${{ github.ref }}

jobs:
  build:
    # A push publishes only from the default branch, and only once Pages has been turned on.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (github.event.repository.has_pages && github.ref_name == github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pages: read
    steps:
      - name: Check that Pages is turned on
        uses: actions/configure-pages@v6
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Export the folder my-course if there is one, or else warlab's lessons
        # WARLAB_PYODIDE is set only by warlab's tests, which use a local copy of Pyodide.
        run: |
          options=(--live)
          if [ -d my-course ]; then options+=(--from my-course); fi
          if [ -n "${WARLAB_PYODIDE:-}" ]; then options+=(--pyodide "$WARLAB_PYODIDE"); fi
          python start.py export _site "${options[@]}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
