"""The shape of blackjack.py: its twelve parts, and what it needs in order to run."""

import ast
import re
import symtable
import sys
import unittest
from bisect import bisect
from types import SimpleNamespace

import blackjack as bj
from tests.support.shared import source, syntax_nodes, syntax_tree

INDEPENDENT_PARTS = {8, 9, 10}


def names_defined_by(statement):
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return {statement.name}
    if isinstance(statement, ast.Assign):
        targets = statement.targets
    elif isinstance(statement, ast.AnnAssign):
        targets = [statement.target]
    else:
        return set()
    names = (node for target in targets for node in ast.walk(target) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def global_names_used_in(scope):
    """The module's names that a scope or its inner scopes use. A local of the same name is not one."""
    names = {
        symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global() and symbol.is_referenced()
    }
    for child in scope.get_children():
        names |= global_names_used_in(child)
    return names


class Parts(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.tree = syntax_tree()
        cls.lines = source().split("\n")
        cls.banners = {}  # The index of each banner's line, and the number of its part.
        for index, line in enumerate(cls.lines):
            match = re.match(r"# Part (\d+):", line)
            if match:
                cls.banners[index] = int(match[1])

    def test_the_twelve_parts_come_in_order(self):
        self.assertEqual(list(self.banners.values()), list(range(1, 13)))

    def test_a_part_uses_only_earlier_parts_and_parts_8_to_10_do_not_use_each_other(self):
        """A name in a quoted annotation is not a use, since nothing looks it up while the program runs."""
        starts = list(self.banners)
        defining_part = {}
        for statement in self.tree.body:
            for name in names_defined_by(statement):
                defining_part.setdefault(name, bisect(starts, statement.lineno))

        forbidden_uses = []
        for part, (start, end) in enumerate(zip(starts, [*starts[1:], None]), start=1):
            scope = symtable.symtable("\n".join(self.lines[start:end]), f"part {part}", "exec")
            for name in sorted(global_names_used_in(scope) & set(defining_part)):
                other = defining_part[name]
                if other > part or (other != part and {part, other} <= INDEPENDENT_PARTS):
                    forbidden_uses.append(f"part {part} uses {name} of part {other}")
        self.assertEqual(forbidden_uses, [])

    def test_no_function_or_class_is_defined_twice(self):
        names = [node.name for node in self.tree.body if isinstance(node, (ast.FunctionDef, ast.ClassDef))]
        self.assertEqual({name for name in names if names.count(name) > 1}, set())

    def test_only_the_standard_library_is_imported(self):
        modules = set()
        for node in syntax_nodes():
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module)
        packages = {module.partition(".")[0] for module in modules}
        self.assertIn("decimal", packages)
        self.assertEqual(packages - sys.stdlib_module_names, set())

    def test_python_3_9_can_parse_the_file_and_is_told_which_python_is_needed(self):
        """The tree was parsed with Python 3.9's grammar. Its version check is run as if by that Python."""
        check = next(node for node in self.tree.body if isinstance(node, ast.If))
        code = compile(ast.Module([check], type_ignores=[]), "blackjack.py", "exec")
        old_sys = SimpleNamespace(version_info=(3, 9, 6), version="3.9.6 (default)", exit=sys.exit)
        with self.assertRaisesRegex(SystemExit, r"needs Python 3\.10 or later, and this is 3\.9\.6"):
            exec(code, {"sys": old_sys})

    def test_every_public_name_exists_and_has_a_docstring(self):
        for name in bj.__all__:
            with self.subTest(name):
                self.assertTrue(getattr(bj, name).__doc__)
