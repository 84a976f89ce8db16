"""The builtins that use the console, which the server's machine and the HUD's both have."""

from typing import TYPE_CHECKING, TypeAlias

from engine.quakec.system import Global

if TYPE_CHECKING:
    from engine.quakec.hud import HudMachine
    from engine.quakec.level import ProgsLevel

EitherMachine: TypeAlias = "ProgsLevel | HudMachine"  # each has its own kind of console


def dprint(vm: EitherMachine) -> None:
    if vm.console.value("developer"):
        vm.console.print(vm.args.text(0))


def cvar(vm: EitherMachine) -> None:
    vm.storage.numbers[Global.RETURN] = vm.console.value(vm.args.string(0))


def checkcommand(vm: EitherMachine) -> None:
    vm.args.return_number(vm.console.kind_of(vm.args.string(0)))


def cvar_set(vm: EitherMachine) -> None:
    vm.console.set(vm.args.string(0), vm.args.string(1))


def localcmd(vm: EitherMachine) -> None:
    vm.console.execute(vm.args.text(0))


def traceon(vm: EitherMachine) -> None:
    vm.tracer = lambda line: vm.console.print(f"{line}\n")
