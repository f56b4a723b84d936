// MinGW's libstdc++ keeps the state of std::call_once in GCC's emulated thread-local variables,
// which Clang's native ones cannot refer to. These definitions take the place of the library's.
#include <mutex>

#ifdef __GLIBCXX__
namespace std {
__thread void *__once_callable;
__thread void (*__once_call)();
extern "C" void __once_proxy() { __once_call(); }
} // namespace std
#endif
