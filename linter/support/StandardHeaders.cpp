#include "support/StandardHeaders.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace layerlint {

// Clang's own table lacks the newest headers, and takes longer to set up than a small check takes.
bool isStandardHeader(StringRef spelling) {
  static const llvm::StringSet<> Headers = [] {
    // C has each of these as <name.h>, and C++ as <cname> too.
    constexpr StringRef Shared =
        "assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal "
        "stdalign stdarg stdbool stddef stdint stdio stdlib string tgmath time uchar wchar wctype";
    constexpr StringRef Others =
        "stdatomic.h stdbit.h stdckdint.h stdnoreturn.h threads.h "
        "algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex "
        "concepts condition_variable contracts coroutine debugging deque exception execution "
        "expected filesystem flat_map flat_set format forward_list fstream functional future "
        "generator hazard_pointer hive initializer_list inplace_vector iomanip ios iosfwd iostream "
        "istream iterator latch limits linalg list locale map mdspan memory memory_resource meta "
        "mutex new numbers numeric optional ostream print queue random ranges ratio rcu regex "
        "scoped_allocator semaphore set shared_mutex simd source_location span spanstream sstream "
        "stack stacktrace stdexcept stdfloat stop_token streambuf string string_view strstream "
        "syncstream system_error text_encoding thread tuple type_traits typeindex typeinfo "
        "unordered_map unordered_set utility valarray variant vector version";
    llvm::StringSet<> names;
    for (const StringRef name : llvm::split(Shared, ' ')) {
      names.insert(name.str() + ".h");
      names.insert("c" + name.str());
    }
    for (const StringRef name : llvm::split(Others, ' '))
      names.insert(name);
    return names;
  }();
  return Headers.contains(spelling);
}

} // namespace layerlint
