#pragma once

#include <engine/Descriptors.h>
#include <engine/backends/Workload.h>

namespace engine {

/// What each backend implements.
class WorkloadFactory {
public:
  static constexpr unsigned MaxWidth = 4096;

  virtual ~WorkloadFactory() = default;

  /// An empty workload means that this backend cannot run the layer.
  virtual Workload create(const Descriptor &descriptor) const = 0;
};

} // namespace engine
