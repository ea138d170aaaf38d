"""Shift+Tab on any public name shows its arguments, its result and an example."""

import dataclasses
import inspect
import re

import pytest

import warlab as wl

PUBLIC = {name: getattr(wl, name) for name in wl.__all__ if name != "PRESETS"}
PUBLIC |= {f"exact.{name}": getattr(wl.exact, name) for name in wl.exact.__all__}
CLASSES = {name: thing for name, thing in PUBLIC.items() if inspect.isclass(thing)}
FUNCTIONS = {name: thing for name, thing in PUBLIC.items() if inspect.isfunction(thing)}
FUNCTIONS |= {
    f"{class_name}.{name}": method
    for class_name, cls in CLASSES.items()
    for name, method in vars(cls).items()
    if inspect.isfunction(method) and not name.startswith("_")
}


def listed(thing):
    """The names that a docstring's Args and Attributes sections explain."""
    return set(re.findall(r"^    \**(\w+):", inspect.getdoc(thing), re.MULTILINE))


@pytest.mark.parametrize("name", PUBLIC)
def test_it_has_an_example(name):
    assert ">>>" in PUBLIC[name].__doc__


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_lists_its_arguments_and_its_result(name):
    function = FUNCTIONS[name]
    signature = inspect.signature(function)
    assert set(signature.parameters) - {"self"} <= listed(function)
    if signature.return_annotation not in (None, "None"):
        assert "\nReturns:\n" in inspect.getdoc(function)


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_lists_its_fields_or_its_arguments(name):
    cls = CLASSES[name]
    names = set()
    if dataclasses.is_dataclass(cls):
        names = {field.name for field in dataclasses.fields(cls)}
    elif "__init__" in vars(cls) and not re.search("^Attributes:", inspect.getdoc(cls), re.M):
        names = set(inspect.signature(cls).parameters)
    assert {name for name in names if not name.startswith("_")} <= listed(cls)
