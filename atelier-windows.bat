@echo off
rem Double-click this on Windows to open the workshop, or drop a spreadsheet on it.
rem Any recent Python will do: run.py turns to another if this one has no wheels.
setlocal
pushd "%~dp0"
if not exist run.py goto zipped
set "RECENT=import sys; sys.exit(0 if sys.version_info[:2] >= (3, 11) else 1)"
set "PYTHON=py -3"
%PYTHON% -c "%RECENT%" >nul 2>nul
if "%errorlevel%"=="0" goto open
set "PYTHON=python"
%PYTHON% -c "%RECENT%" >nul 2>nul
if not "%errorlevel%"=="0" goto missing

:open
%PYTHON% run.py open %*
if not "%errorlevel%"=="0" pause
exit /b

:zipped
echo Extrayez d'abord tout le dossier : clic droit sur le fichier zip, puis Extraire tout.
echo Extract the whole folder first: right-click the zip file, then Extract All.
pause
exit /b 1

:missing
echo Il faut Python, en version 3.11 au moins. Installez Python 3.13 depuis https://www.python.org/downloads/
echo en cochant "Add python.exe to PATH", puis double-cliquez de nouveau sur ce fichier.
echo.
echo Python 3.11 or later is needed. Install Python 3.13 from https://www.python.org/downloads/
echo with "Add python.exe to PATH" ticked, then double-click this file again.
pause
exit /b 1
