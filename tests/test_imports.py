import ast
import subprocess
import sys

from tests.support import ROOT

RUN_BY_THREADS = ("learn", "models", "geology", "formats", "wells")


def unguarded_imports(node, in_a_function=False):
    if isinstance(node, ast.With) and ast.unparse(node.items[0]) == "importing":
        return []
    if in_a_function and isinstance(node, ast.Import | ast.ImportFrom):
        return [ast.unparse(node)]
    in_a_function |= isinstance(node, ast.FunctionDef)
    return [found for child in ast.iter_child_nodes(node) for found in unguarded_imports(child, in_a_function)]


def test_threads_import_one_at_a_time():
    paths = [path for package in RUN_BY_THREADS for path in (ROOT / "litho_core" / package).rglob("*.py")]
    found = [each for path in paths for each in unguarded_imports(ast.parse(path.read_text(encoding="utf-8")))]
    assert found == ["from distributed import Client"]  # before any job starts


def test_importing_files_does_not_wait_for_the_libraries_that_learn():
    script = "import sys, litho_core.cli.data_commands; print({'scipy', 'sklearn', 'xgboost'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
