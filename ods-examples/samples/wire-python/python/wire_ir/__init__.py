import opdef

__path__ = opdef.extend(__name__)
