"""A plugin that keeps a plain run of the tests short. `--sweep`, or naming a path, runs them all.

A plain run leaves out the tests marked `slow`, `browser` or `hosting`, unless they are marked
`sample` too. `sample("a", "b")` on any test keeps only the cases with those ids.
"""

import pytest

COSTLY = ("slow", "browser", "hosting")


def pytest_addoption(parser):
    parser.addoption("--sweep", action="store_true", help="Run every test, and not only a sample.")


def is_sampling(config):
    names_a_path = config.args_source is pytest.Config.ArgsSource.ARGS
    return not (config.getoption("sweep") or names_a_path)


def is_in_sample(item):
    if sample := item.get_closest_marker("sample"):
        return not sample.args or item.callspec.id in sample.args
    return not any(map(item.get_closest_marker, COSTLY))


def pytest_collection_modifyitems(config, items):
    if is_sampling(config):
        config.hook.pytest_deselected(items=[item for item in items if not is_in_sample(item)])
        items[:] = filter(is_in_sample, items)


def pytest_terminal_summary(terminalreporter, config):
    if is_sampling(config):
        terminalreporter.write_line("The slow tests were sampled. Add --sweep to run them all.")
