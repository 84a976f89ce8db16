"""Drops a file on a window as a file manager does, by the XDND protocol.

python -m tests.dropping WINDOW_ID PATH
"""

import ctypes
import sys
from pathlib import Path

from pyglet.libs.x11 import xlib

XDND_VERSION = 5


def drop(target, path):
    display = xlib.XOpenDisplay(None)
    root = xlib.XDefaultRootWindow(display)
    source = xlib.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, 0, 0)

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def tell(kind, *numbers):
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.window = xlib.ClientMessage, target
        message.message_type, message.format = atom(kind), 32
        for index, number in enumerate((source, *numbers)):
            message.data.l[index] = number
        xlib.XSendEvent(display, target, False, 0, ctypes.byref(event))

    xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, 0)
    tell("XdndEnter", XDND_VERSION << 24, atom("text/uri-list"))
    tell("XdndPosition", 0, 100 << 16 | 100, 0, atom("XdndActionCopy"))
    tell("XdndDrop")
    event = xlib.XEvent()
    while event.type != xlib.SelectionRequest:
        xlib.XNextEvent(display, event)
    request, text = event.xselectionrequest, f"{path.as_uri()}\r\n".encode()
    data = (ctypes.c_ubyte * len(text))(*text)
    xlib.XChangeProperty(
        display, request.requestor, request.property, request.target, 8, 0, data, len(text)
    )
    reply = xlib.XEvent()
    reply.xselection.type = xlib.SelectionNotify
    for field in ("requestor", "selection", "target", "property", "time"):
        setattr(reply.xselection, field, getattr(request, field))
    xlib.XSendEvent(display, request.requestor, False, 0, ctypes.byref(reply))
    finished = atom("XdndFinished")
    while not (event.type == xlib.ClientMessage and event.xclient.message_type == finished):
        xlib.XNextEvent(display, event)


if __name__ == "__main__":
    drop(int(sys.argv[1]), Path(sys.argv[2]))
