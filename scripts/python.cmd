@echo off
rem Usage: scripts\python play^|dev ARGUMENTS... Runs the checkout's own Python, setting it up first if need be.
setlocal
if defined PYTHON goto found
rem The launcher py comes with Python's installer, which may not have put python on the PATH.
set PYTHON=python
"%PYTHON%" -c "" >nul 2>nul || set PYTHON=py
:found
"%PYTHON%" "%~dp0environment.py" %*
