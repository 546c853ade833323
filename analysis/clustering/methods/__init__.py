"""One module a method. Each defines METHOD, and is listed in settings.METHOD_NAMES."""

from importlib import import_module

from scenarist.analysis.clustering.methods.contract import Method


def method_named(key: str) -> Method:
    return import_module(f"{__name__}.{key.replace('-', '_')}").METHOD
