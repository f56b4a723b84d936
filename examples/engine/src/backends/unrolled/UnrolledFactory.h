#pragma once

#include <engine/backends/WorkloadFactory.h>

namespace engine {

/// Runs dense layers only, two columns at a time.
class UnrolledFactory : public WorkloadFactory {
public:
  Workload create(const Descriptor &descriptor) const override;
};

} // namespace engine
