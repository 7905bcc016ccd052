@echo off
rem Runs the quick tests. Arguments go to pytest.
setlocal
cd /d "%~dp0.."
"%~dp0python.cmd" dev -m pytest -q -n 4 --dist worksteal %*
