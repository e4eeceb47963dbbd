@echo off
rem Makes dist\blackjack.exe and its licence notices. "build.bat folder" makes the folder dist\blackjack instead.
rem PYTHON may name the interpreter to build with, as a path or as a command such as "py -3.13".
setlocal
set "STATUS=1"
pushd "%~dp0"

rem Opened inside a zip, this is the only file that Explorer extracts.
set "WHY=the files that belong beside build.bat are missing. If it is in a zip, extract the whole folder and run it from there."
if not exist blackjack.py goto failed
if not exist packaging\suitable.py goto failed

set "KIND=--onefile"
set "EXE=dist\blackjack.exe"
if "%~1"=="" goto find_python
set "KIND=--onedir"
set "EXE=dist\blackjack\blackjack.exe"
set "WHY=the only argument it takes is: folder"
if /i not "%~1"=="folder" goto failed

:find_python
if not defined PYTHON goto search
set "NAMED=%PYTHON:"=%"
if exist "%NAMED%" set PYTHON="%NAMED%"
set "WHY=PYTHON does not name a Python 3.10 or later."
call %PYTHON% packaging\suitable.py recent >nul 2>nul
if "%errorlevel%"=="0" goto build
goto failed

:search
rem First one that windows-curses has a wheel for, and failing that any, so that the reason can be given.
for %%P in ("python" "py -3.14" "py -3.13" "py -3.12" "py -3.11" "py -3.10") do call :try %%P wheel
for %%P in ("python" "py -3") do call :try %%P recent
if defined PYTHON goto build
set "WHY=it found no Python 3.10 or later, as py or as python. Install the x64 build of Python 3.10 to 3.14 from python.org: later versions have no windows-curses."
goto failed

:try
if defined PYTHON exit /b 0
call %~1 packaging\suitable.py %2 >nul 2>nul
if "%errorlevel%"=="0" set "PYTHON=%~1"
exit /b 0

:build
set "VENV=build\venv\Scripts\python.exe"
echo [1/4] Making a virtual environment in build\venv
set "WHY=Python could not make a virtual environment in the build folder."
call %PYTHON% -m venv --clear build\venv
if not "%errorlevel%"=="0" goto failed

echo [2/4] Installing PyInstaller and windows-curses
set "PIP=%VENV% -m pip install --quiet --disable-pip-version-check"
set "WHY=pip could not install PyInstaller. Its own message is above; if it is about the network, go online."
%PIP% "pyinstaller>=6"
if not "%errorlevel%"=="0" goto failed
set "WHY=pip found no windows-curses wheel for this Python, so the exe would have no full screen. Install the x64 build of Python 3.10 to 3.14, not a free-threaded one, or name it in PYTHON."
%PIP% --only-binary :all: "windows-curses>=2.4.2"
if not "%errorlevel%"=="0" goto failed
set "WHY=windows-curses does not load in this Python, so the exe would have no full screen."
%VENV% -c "import curses"
if not "%errorlevel%"=="0" goto failed

echo [3/4] Drawing the icon and writing the version details
set "WHY=the icon or the version details could not be written."
%VENV% packaging\icon.py build\blackjack.ico
if not "%errorlevel%"=="0" goto failed
%VENV% packaging\version.py blackjack.py build\version.txt
if not "%errorlevel%"=="0" goto failed

echo [4/4] Running PyInstaller
set "WHY=PyInstaller failed. If the game is running, close it and try again."
rem The game uses no compression, so the exe leaves it out.
%VENV% -m PyInstaller %KIND% --console --noupx --noconfirm --clean --log-level WARN ^
    --specpath build --workpath build\work --icon blackjack.ico --version-file version.txt ^
    --exclude-module bz2 --exclude-module lzma --exclude-module compression.zstd --exclude-module _zstd ^
    --exclude-module xmlrpc blackjack.py
if not "%errorlevel%"=="0" goto failed

set "WHY=the notices of what the exe bundles could not be written."
%VENV% packaging\notices.py dist\THIRD-PARTY-NOTICES.txt
if not "%errorlevel%"=="0" goto failed

echo Built %EXE%
set "WHY=the exe could not be read. A virus scanner may have taken it: try build.bat folder"
%VENV% -c "import hashlib, sys; print('SHA-256', hashlib.sha256(open(sys.argv[1], 'rb').read()).hexdigest())" %EXE%
if not "%errorlevel%"=="0" goto failed
set "STATUS=0"
goto done

:failed
echo The build stopped: %WHY% 1>&2

:done
popd
rem Explorer ends its command line with a quote, a space and a quote. Only then does the window linger.
setlocal EnableDelayedExpansion
set "LINE=!cmdcmdline!#"
set "LINE=!LINE:"=#!"
if "!LINE:~-4!"=="# ##" timeout /t 60
exit /b %STATUS%
