@powershell -NoProfile -ExecutionPolicy Bypass -File "%~dp0setup.ps1" run %*
@exit /b %errorlevel%
