@echo off
rem Runs twinvm with the java of JAVA_HOME, or else of PATH. TWINVM_OPTS holds flags for that host JVM.
setlocal
set "JAVA=java"
for %%F in (java.exe) do if not "%%~$PATH:F"=="" set "JAVA=%%~$PATH:F"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
set "TWINVM_LIB=%~dp0..\lib"
set "HOST_FLAGS="
for /f "usebackq eol=# delims=" %%L in ("%TWINVM_LIB%\host.options") do call set "HOST_FLAGS=%%HOST_FLAGS%% %%L"

rem The user's options may select another collector, or rule out an AOT cache.
if defined TWINVM_OPTS goto run
rem An older JDK must reach twinvm's own version check.
set "HOST_FLAGS=%HOST_FLAGS% -XX:+IgnoreUnrecognizedVMOptions"
if defined JAVA_TOOL_OPTIONS goto run
if defined JDK_JAVA_OPTIONS goto run
if defined _JAVA_OPTIONS goto run
set HOST_FLAGS=%HOST_FLAGS% -XX:+UseSerialGC "@%TWINVM_LIB%\tiers.options" "-XX:CompilerDirectivesFile=%TWINVM_LIB%\tiers.directives"
if "%TWINVM_CACHE_HOME%"=="off" goto run

rem An AOT cache is named after the sizes and modification times of java and the jar.
set "AOT_NAME=host"
for %%F in ("%JAVA%" "%TWINVM_LIB%\twinvm.jar") do call set "AOT_NAME=%%AOT_NAME%%_%%~zF-%%~tF"
set "AOT_NAME=%AOT_NAME:/=%"
set "AOT_NAME=%AOT_NAME::=%"
set "AOT_NAME=%AOT_NAME: =%.aot"
set "HOST_FLAGS=%HOST_FLAGS% -Dtwinvm.aot.name=%AOT_NAME% -Dtwinvm.aot.flags=-XX:+UseSerialGC"
set "AOT_FILE=%LOCALAPPDATA%\twinvm\%AOT_NAME%"
if defined TWINVM_CACHE_HOME set "AOT_FILE=%TWINVM_CACHE_HOME%\twinvm\%AOT_NAME%"
if not exist "%AOT_FILE%" set "AOT_FILE=%TWINVM_LIB%\aot\%AOT_NAME%"
if not exist "%AOT_FILE%" goto run
set HOST_FLAGS=%HOST_FLAGS% -Xlog:all=off "-XX:AOTCache=%AOT_FILE%" "-Dtwinvm.aot.file=%AOT_FILE%"

:run
"%JAVA%" %HOST_FLAGS% %TWINVM_OPTS% -jar "%TWINVM_LIB%\twinvm.jar" %*
exit /b %ERRORLEVEL%
