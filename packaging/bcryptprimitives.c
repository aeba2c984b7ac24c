/* Rust's programs need this DLL of Windows 10, which Wine 8 lacks. It serves the trial alone, and is not shipped. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T length) {
    return RtlGenRandom(data, (ULONG)length);
}
