import dataclasses
import doctest
import inspect
import typing

import inroad

PUBLIC = [getattr(inroad, name) for name in inroad.__all__]


def test_the_examples_of_methods_run():
    """pytest passes over these, since a class and its methods name different modules."""
    runner = doctest.DocTestRunner()
    for public in PUBLIC:
        if public.__module__ == "inroad":
            for test in doctest.DocTestFinder().find(public, module=False, globs=vars(inroad)):
                runner.run(test)
    assert runner.failures == 0 < runner.tries


def test_the_fields_of_records_have_types_that_resolve():
    for record in filter(dataclasses.is_dataclass, PUBLIC):
        fields = {field.name for field in dataclasses.fields(record)}
        assert fields <= typing.get_type_hints(record).keys()


def test_the_help_of_a_question_explains_the_keywords_that_it_reads():
    assert "max_effort: The most effort" in inspect.getdoc(inroad.World.route)
    assert "max_effort" not in inspect.getdoc(inroad.World.seal)
