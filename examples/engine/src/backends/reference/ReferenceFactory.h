#pragma once

#include <engine/backends/WorkloadFactory.h>

namespace engine {

/// Runs every layer, in the plainest way.
class ReferenceFactory : public WorkloadFactory {
public:
  Workload create(const Descriptor &descriptor) const override;
};

} // namespace engine
