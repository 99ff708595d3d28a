"""spandrel rhino install|uninstall|doctor|package. The Rhino layer loads only when one of them runs."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable

import click

from compas_spandrel.cli.console import EXIT_FAILS, printable

if TYPE_CHECKING:
    from compas_spandrel.rhino.sites import Site

_FOLDER = click.Path(file_okay=False, path_type=Path)
_dry_run = click.option("--dry-run", is_flag=True, help="Say what would be done, and change nothing.")


def _site_options(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option("--user-objects", type=_FOLDER, help="Grasshopper's UserObjects folder.")(command)
    command = click.option("--env", "environment", type=_FOLDER, help="The folder that scripts import from.")(command)
    return click.option("--runtime", type=_FOLDER, help="Rhino's Python folder, such as .rhinocode/py39-rh8.")(command)


def _sites(folders: dict[str, Any]) -> list[Site]:
    from compas_spandrel.rhino.sites import find_sites

    return find_sites(**folders)


def _say(text: object) -> None:
    click.echo(printable(str(text)))


@click.group()
def rhino() -> None:
    """Put Spandrel into Rhino 8 and Grasshopper, on Windows or macOS."""


@rhino.command()
@_site_options
@_dry_run
def install(dry_run: bool, **folders: Any) -> None:
    """Install the package, its dependencies and the components. Close Rhino first."""
    from compas_spandrel.rhino.install import install_dependencies, install_files, pip_command

    sites = _sites(folders)
    for site in sites:
        if command := pip_command(site):
            _say(f"{'Would run' if dry_run else 'Running'}: {' '.join(command)}")
        if dry_run:
            _say(f"Would copy the package to {site.environment}, and the components to {site.user_objects}")
        else:
            install_dependencies(site)
            _say(f"Installed. The examples and scripts are in {install_files(site.environment, site.user_objects)}")
    if not dry_run:
        _examine(sites)


@rhino.command()
@_site_options
@_dry_run
def uninstall(dry_run: bool, **folders: Any) -> None:
    """Remove the package and the components. Examples that you changed, and shared dependencies, stay."""
    from compas_spandrel.rhino import install as installer

    for site in _sites(folders):
        paths = installer.installed_paths(site.environment, site.user_objects)
        if not dry_run:
            installer.uninstall(site.environment, site.user_objects)
        for path in paths:
            _say(f"{'Would remove' if dry_run else 'Removed'} {path}")
        if not paths:
            _say(f"Spandrel is not installed in {site.runtime}")


@rhino.command()
@_site_options
def doctor(**folders: Any) -> None:
    """Check each Rhino's installation. The exit status is 1 if there is a fault."""
    _examine(_sites(folders))


@rhino.command()
@click.option(
    "-o", "--output", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path), help="A folder."
)
def package(output: Path) -> None:
    """Write a .yak for Rhino's package manager."""
    from compas_spandrel.rhino.yak import write_yak

    _say(f"Wrote {write_yak(output)}")


def _examine(sites: list[Site]) -> None:
    from compas_spandrel.rhino.doctor import site_findings

    findings = [finding for site in sites for finding in site_findings(site)]
    for finding in findings:
        _say(finding)
    if any(finding.remedy for finding in findings):
        click.get_current_context().exit(EXIT_FAILS)
