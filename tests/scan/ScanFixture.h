// A scratch project that is scanned in this process.
#pragma once

#include "scan/Scanner.h"
#include "tests/support/Project.h"

namespace layerlint::test {

struct Scanned : ScanResult {
  /// Why the scan could not start; empty if it did.
  std::string refusal;

  /// Each edge as "file:line target evidence".
  Strings edges() const;
  /// The distinct targets of the active edges, sorted.
  Strings activeTargets() const;
  /// Each as "file:line: cause".
  Strings problems() const;
  Strings notes() const;
  /// All that must not vary with the engine, the cache or the number of threads.
  std::string everything() const;

  size_t rescanned() const { return statistics.units - statistics.reused; }
  size_t fallbacks() const;
};

class ScanFixture : public testing::Test, public Project {
protected:
  ScanFixture() { options.jobs = 2; }

  /// Scans with the fast engine, and fails the test unless the reference engine agrees.
  Scanned scan() const;
  /// Scans with a cache, and fails the test unless a scan without one agrees.
  Scanned scanCached() const;
  /// Without `scanner`, the scan has one of its own.
  Scanned scanWith(const ScanOptions &chosen, Scanner *scanner = nullptr) const;

  /// Makes each source file a command with these flags.
  void useFlags(Strings flags) { build.flags = options.defaultFlags = std::move(flags); }
  void link(StringRef name, StringRef target) const;

  BuildRequest build;
  ScanOptions options;
  /// Makes in-memory edits to the snapshot of each scan.
  std::function<void(Snapshot &)> editSnapshot = [](Snapshot &) {};
};

} // namespace layerlint::test
