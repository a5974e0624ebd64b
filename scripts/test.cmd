@powershell -NoProfile -ExecutionPolicy Bypass -File "%~dp0setup.ps1" test %*
@exit /b %errorlevel%
