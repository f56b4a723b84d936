// LLVM's libraries are compiled without ASan, but share inline allocators and containers with our
// code. The two checks that need both sides to be instrumented would report false errors. LLVM also
// replaces the signal stack, which ASan would then free when a thread ends.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_container_overflow=0:use_sigaltstack=0";
}
