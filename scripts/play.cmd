@echo off
rem Runs ishido-link from this checkout, with any arguments.
setlocal
set "ISHIDO_LINK_COMMAND=%~0"
"%~dp0python.cmd" play -P -m ishido_link %*
