"""The component that checks the installation."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compas_spandrel.errors import InputError
from compas_spandrel.rhino import icons
from compas_spandrel.rhino.declaration import Access, Socket, component

if TYPE_CHECKING:
    from compas_spandrel.rhino.host.canvas import Canvas


@component(
    "Doctor",
    "Setup",
    1,
    icons.DOCTOR,
    [],
    [Socket("report", "One line for each check.", Access.LIST), Socket("healthy", "Whether all of them pass.")],
)
def doctor(canvas: Canvas) -> dict[str, Any]:
    """Check Spandrel's installation, the document's units and one known result, with a remedy for each fault."""
    from compas_spandrel.rhino.doctor import Finding, component_findings, python_findings  # It imports this package.

    findings = [*python_findings(), *component_findings(canvas.user_objects_folder(), canvas.package_folders())]
    try:
        findings.append(Finding(f"One unit of the document is {canvas.document.mm:g} mm"))
    except InputError as error:
        findings.append(Finding("The document's units", str(error)))
    canvas.warn_of_each(str(finding) for finding in findings if finding.remedy)
    return {"report": list(map(str, findings)), "healthy": not any(finding.remedy for finding in findings)}
