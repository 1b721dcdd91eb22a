name: Test and publish the book

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

concurrency: ${{ github.workflow }}-${{ github.ref }}

jobs:
  test:
    # The runner comes with Chrome, which tests the pages and prints the PDF.
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    env:
      EVALBOOK_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          # The last is the default, and the first is Colab's.
          python-version: |
            3.13
            3.11
          cache: pip
      - name: Install the sandbox for marking
        # Ubuntu's default forbids the user namespaces that bubblewrap needs.
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
      - run: make colab
      - run: make pdf
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _build/html
      - uses: actions/upload-artifact@v4
        with:
          name: launch
          path: _build/html/launch

  publish:
    if: github.ref_name == github.event.repository.default_branch
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: launch
      - name: Replace the branch from which Colab opens the notebooks
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --initial-branch launch
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR@users.noreply.github.com"
          git add .
          git commit --message "Build the runnable notebooks of $GITHUB_SHA"
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" launch
      - id: pages
        uses: actions/deploy-pages@v4
