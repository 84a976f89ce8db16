"""Mouse counts straight from the device on X11, where pyglet only sees the accelerated pointer."""

import ctypes
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_ubyte, c_uint, c_ulong, c_void_p
from typing import Any

Report = tuple[float, float, float | None]  # counts right and down, and when, in seconds

_RAW_MOTION = 17
_ALL_DEVICES, _MASTER_DEVICES = 0, 1
_VALUATOR_CLASS, _RELATIVE = 2, 0
_VERSION = 2, 1  # the first to send raw events while the pointer is grabbed


def _structure(**fields: Any) -> Any:
    return type("Structure", (ctypes.Structure,), {"_fields_": list(fields.items())})


_HEADER = {"type": c_int, "serial": c_ulong, "sent": c_int, "display": c_void_p}
_HEADER |= {"extension": c_int, "kind": c_int}
_RawEvent = _structure(
    **_HEADER,
    time=c_ulong,
    device=c_int,
    source=c_int,
    detail=c_int,
    flags=c_int,
    axes=_structure(size=c_int, mask=POINTER(c_ubyte), accelerated=c_void_p),
    values=POINTER(c_double),
)
_Event = _structure(**_HEADER, cookie=c_uint, data=POINTER(_RawEvent), padding=c_ulong * 24)
_EventMask = _structure(device=c_int, size=c_int, mask=c_char_p)
_Valuator = _structure(
    type=c_int,
    source=c_int,
    number=c_int,
    label=c_ulong,
    range=c_double * 3,
    resolution=c_int,
    mode=c_int,
)
_Device = _structure(
    id=c_int, name=c_char_p, role=c_int * 3, count=c_int, classes=POINTER(POINTER(_Valuator))
)


class RawMouse:
    """A second connection to the X server that hears only XInput2's raw motion.

    Raises OSError where there is no XInput2.
    """

    def __init__(self) -> None:
        self._x, self._xi = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXi.so.6")
        self._x.XOpenDisplay.restype = c_void_p
        self._x.XDefaultRootWindow.restype = c_ulong
        self._xi.XIQueryDevice.restype = POINTER(_Device)
        self._display = c_void_p(self._x.XOpenDisplay(None))
        if not self._display:
            raise OSError("no X display")
        if not self._has_extension():
            self.close()
            raise OSError("the X server lacks XInput 2.1")
        mask = _EventMask(_MASTER_DEVICES, 4, (1 << _RAW_MOTION).to_bytes(4, "little"))
        root = c_ulong(self._x.XDefaultRootWindow(self._display))
        self._xi.XISelectEvents(self._display, root, byref(mask), 1)
        self._x.XSync(self._display, False)
        self._relative: dict[int, bool] = {}
        self._event = _Event()

    def poll(self, *, wait_for_server: bool = False) -> list[Report]:
        """The motion since the last call, summed for each of the server's milliseconds."""
        if wait_for_server:
            self._x.XSync(self._display, False)
        counts: dict[int, list[float]] = {}
        event = byref(self._event)
        for _ in range(self._x.XPending(self._display)):
            self._x.XNextEvent(self._display, event)
            if self._x.XGetEventData(self._display, event):
                if self._event.kind == _RAW_MOTION:
                    self._add(self._event.data[0], counts)
                self._x.XFreeEventData(self._display, event)
        return [(right, down, time / 1000) for time, (right, down) in counts.items()]

    def close(self) -> None:
        """Disconnect."""
        self._x.XCloseDisplay(self._display)

    def _has_extension(self) -> bool:
        unused = byref(c_int())
        if not self._x.XQueryExtension(self._display, b"XInputExtension", unused, unused, unused):
            return False
        major, minor = map(c_int, _VERSION)
        failed = self._xi.XIQueryVersion(self._display, byref(major), byref(minor))
        return not failed and (major.value, minor.value) >= _VERSION

    def _add(self, raw: Any, counts: dict[int, list[float]]) -> None:
        if raw.source not in self._relative:
            self._relative = {raw.source: False} | self._find_relative_devices()
        # Tablets, and the pointers of virtual machines, report positions in place of counts.
        if not (self._relative[raw.source] and raw.axes.size):
            return
        moved_axes = [axis for axis in range(2) if raw.axes.mask[0] >> axis & 1]
        for index, axis in enumerate(moved_axes):
            counts.setdefault(raw.time, [0.0, 0.0])[axis] += raw.values[index]

    def _find_relative_devices(self) -> dict[int, bool]:
        count = c_int()
        devices = self._xi.XIQueryDevice(self._display, _ALL_DEVICES, byref(count))
        relative = {
            device.id: any(
                (each[0].type, each[0].number, each[0].mode) == (_VALUATOR_CLASS, 0, _RELATIVE)
                for each in device.classes[: device.count]
                if each[0].type == _VALUATOR_CLASS  # the other classes are shorter
            )
            for device in devices[: count.value]
        }
        self._xi.XIFreeDeviceInfo(devices)
        return relative
