#include "workspace/CacheSlot.h"

#include "support/AtomicFile.h"
#include "support/ByteStreams.h"
#include "support/InputError.h"
#include "support/Parallel.h"
#include "support/Paths.h"
#include "support/System.h"
#include "workspace/FileTable.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/xxhash.h>

namespace layerlint {
namespace {

/// The last bytes of a cache file.
struct Trailer {
  uint64_t identity;
  uint64_t checksum;
};

uint64_t checksumOf(StringRef bytes, unsigned jobs) {
  constexpr size_t BlockSize = size_t{4} << 20;
  if (bytes.size() <= BlockSize)
    return hashOfContent(bytes);
  std::vector<uint64_t> hashes(llvm::divideCeil(bytes.size(), BlockSize));
  parallelFor(jobs, hashes.size(), [&](unsigned /*worker*/, size_t block) {
    hashes[block] = hashOfContent(bytes.substr(block * BlockSize, BlockSize));
  });
  return hashOfContent(
      {reinterpret_cast<const char *>(hashes.data()), hashes.size() * sizeof(uint64_t)});
}

} // namespace

CacheSlot::CacheSlot(std::string folder, StringRef kind, StringRef variant, bool mayMap)
    : folder(std::move(folder)),
      path(joinPath(this->folder,
                    kind.str() + "-" + llvm::utohexstr(llvm::xxh3_64bits(variant), true, 16))),
      // Windows cannot replace a file that is mapped.
      mayMap(mayMap && !IsWindows) {}

/// A hash of what every cached result depends on. The binary's file status stands for its version.
/// The folder's inode ensures that a cache which arrives in a pull request is never trusted. The
/// variables are those that Clang's driver and the search for an SDK read.
uint64_t CacheSlot::identity() const {
  static int anchor = 0;
  ByteWriter parts;
  parts.fields(sys::entryAt(llvm::sys::fs::getMainExecutable("layerlint", &anchor)).status,
               sys::entryAt(folder).status.inode, path);
  for (const char *variable :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH",
        "OBJCPLUS_INCLUDE_PATH", "INCLUDE", "EXTERNAL_INCLUDE", "SDKROOT", "VCToolsInstallDir",
        "ProgramFiles", "ProgramFiles(x86)", "DEVELOPER_DIR"})
    parts.field(llvm::sys::Process::GetEnv(variable).value_or(""));
  return llvm::xxh3_64bits(parts.bytes);
}

Expected<CachedBytes> CacheSlot::load(unsigned jobs) const {
  if (sys::entryAt(path).kind != EntryKind::File)
    return failure("there was no cache");
  auto file =
      llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                  /*RequiresNullTerminator=*/!mayMap, /*IsVolatile=*/!mayMap);
  if (!file)
    return failure("the cache could not be read: " + file.getError().message());

  const StringRef all = (*file)->getBuffer();
  if (all.size() < sizeof(Trailer))
    return failure("the cache was damaged");
  const StringRef bytes = all.drop_back(sizeof(Trailer));
  const auto trailer = ByteReader(all.take_back(sizeof(Trailer))).read<Trailer>();
  if (trailer.checksum != checksumOf(bytes, jobs))
    return failure("the cache was damaged");
  if (trailer.identity != identity())
    return failure("the cache was made by another binary, in another place or environment");
  return CachedBytes{std::move(*file), bytes};
}

Error CacheSlot::save(std::string bytes, unsigned jobs) const {
  // A repository could contain a symlink of this name that points anywhere.
  const EntryKind kind = sys::entryAt(folder).kind;
  if (kind == EntryKind::Link)
    return failure(folder + " is a symlink");
  if (const std::error_code code = llvm::sys::fs::create_directories(folder))
    return failure(code.message());
  // A folder that the user named, and that existed already, may hold files of the project.
  if (kind == EntryKind::Absent || baseName(folder) == CacheFolderName)
    if (const std::string ignore = joinPath(folder, ".gitignore"); !llvm::sys::fs::exists(ignore))
      if (Error error = writeAtomically(ignore, "*\n"))
        return error;

  const Trailer trailer{identity(), checksumOf(bytes, jobs)};
  ByteWriter out{std::move(bytes)};
  out.field(trailer);
  Expected<PendingFile> pending = PendingFile::create(path, out.bytes);
  if (!pending)
    return pending.takeError();
  // A rename onto a file makes ext4 wait for the disk, which a file with a checksum does not need.
  std::ignore = llvm::sys::fs::remove(path);
  return pending->commit();
}

} // namespace layerlint
