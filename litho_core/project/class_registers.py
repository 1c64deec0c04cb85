"""Where the register of each table of classes is kept. Undo does not reach here, so no code is ever used twice."""

from litho_core.project.database import Project
from litho_core.wells.class_register import ClassRegister


def load(project: Project, table: str) -> ClassRegister:
    """A new table starts from the classes of any model that was opened before the project had labels."""
    before_any_labels = project.fact("classes of ", ClassRegister, ClassRegister())
    return project.fact(f"classes of {table}", ClassRegister, before_any_labels)


def save(project: Project, table: str, register: ClassRegister) -> None:
    with project.transaction():
        if register != load(project, table):
            project.set_fact(f"classes of {table}", register)
            project.touch()
