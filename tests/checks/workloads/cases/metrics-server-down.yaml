# now: 2026-07-03T12:00:00Z
# situation: The only metrics-server pod has been crashing for two days. Its API is unavailable and the autoscaler is frozen at two replicas.
# checks: deletion
# expect: hpa_inert:metrics_unavailable on HorizontalPodAutoscaler/shop/checkout
# expect: api_service_unavailable:no_ready_endpoints on APIService/v1beta1.metrics.k8s.io
# must-name: metrics-server
---
apiVersion: v1
kind: Namespace
metadata:
  name: kube-system
  uid: 6cbb5a6c-f34a-4558-8e3d-d4a2e552393d
  resourceVersion: '14717788'
  creationTimestamp: '2025-05-29T12:00:00Z'
  labels: {kubernetes.io/metadata.name: kube-system}
spec:
  finalizers: [kubernetes]
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  uid: 7cf5845a-ef49-4a9e-9a59-11b06fcd62e7
  resourceVersion: '5499979'
  creationTimestamp: '2025-05-29T12:00:00Z'
  labels: {kubernetes.io/metadata.name: shop}
spec:
  finalizers: [kubernetes]
status: {phase: Active}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: metrics-server
  namespace: kube-system
  uid: 634803e7-19cb-4878-85ae-51b9fdc35c5c
  resourceVersion: '2420425'
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: metrics-server}
  annotations: {deployment.kubernetes.io/revision: '1'}
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: metrics-server}
  template:
    metadata:
      labels: {app.kubernetes.io/name: metrics-server}
    spec:
      containers:
      - name: metrics-server
        image: registry.example.com/metrics-server:1.8.2
        ports:
        - {name: https, containerPort: 10250, protocol: TCP}
        resources:
          requests: {cpu: 100m, memory: 128Mi}
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
status:
  observedGeneration: 1
  replicas: 1
  updatedReplicas: 1
  unavailableReplicas: 1
  conditions:
  - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, lastTransitionTime: '2026-07-01T12:00:00Z'}
  - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, message: ReplicaSet "metrics-server-jpfvrvwx4p" has successfully progressed., lastTransitionTime: '2026-06-21T12:00:00Z'}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: metrics-server-jpfvrvwx4p
  namespace: kube-system
  uid: fe5ef7e2-8d0e-4653-abf4-5b669cc9a705
  resourceVersion: '6752160'
  creationTimestamp: '2026-06-21T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: metrics-server, pod-template-hash: jpfvrvwx4p}
  annotations: {deployment.kubernetes.io/revision: '1'}
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: metrics-server, uid: 634803e7-19cb-4878-85ae-51b9fdc35c5c, controller: true, blockOwnerDeletion: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: metrics-server, pod-template-hash: jpfvrvwx4p}
  template:
    metadata:
      labels: {app.kubernetes.io/name: metrics-server, pod-template-hash: jpfvrvwx4p}
    spec:
      containers:
      - name: metrics-server
        image: registry.example.com/metrics-server:1.8.2
        ports:
        - {name: https, containerPort: 10250, protocol: TCP}
        resources:
          requests: {cpu: 100m, memory: 128Mi}
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
status: {observedGeneration: 1, replicas: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: metrics-server-jpfvrvwx4p-qng2d
  namespace: kube-system
  uid: 3f816206-02a6-498f-85e0-ac25b4f6ef08
  resourceVersion: '16305608'
  creationTimestamp: '2026-07-01T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: metrics-server, pod-template-hash: jpfvrvwx4p}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: metrics-server-jpfvrvwx4p, uid: fe5ef7e2-8d0e-4653-abf4-5b669cc9a705, controller: true, blockOwnerDeletion: true}
spec:
  containers:
  - name: metrics-server
    image: registry.example.com/metrics-server:1.8.2
    ports:
    - {name: https, containerPort: 10250, protocol: TCP}
    resources:
      requests: {cpu: 100m, memory: 128Mi}
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  nodeName: worker-1
  serviceAccountName: default
status:
  phase: Running
  podIP: 10.244.2.75
  startTime: '2026-07-01T12:00:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-07-01T12:00:00Z'}
  - {type: Ready, status: 'False', reason: ContainersNotReady, lastTransitionTime: '2026-07-01T12:00:20Z'}
  containerStatuses:
  - name: metrics-server
    image: registry.example.com/metrics-server:1.8.2
    imageID: ''
    ready: false
    restartCount: 561
    state:
      waiting: {reason: CrashLoopBackOff}
---
apiVersion: v1
kind: Service
metadata:
  name: metrics-server
  namespace: kube-system
  uid: bb515bd9-ab9c-4b9c-bedc-7735e288efdc
  resourceVersion: '15936293'
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {app.kubernetes.io/name: metrics-server}
spec:
  type: ClusterIP
  clusterIP: 10.96.11.239
  selector: {app.kubernetes.io/name: metrics-server}
  ports:
  - {name: https, port: 443, targetPort: https, protocol: TCP}
status:
  loadBalancer: {}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: shop
  uid: 3471e20b-fdfc-4c8d-8c25-7e9c142a7481
  resourceVersion: '203479'
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: checkout}
  annotations: {deployment.kubernetes.io/revision: '1'}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: checkout}
  template:
    metadata:
      labels: {app.kubernetes.io/name: checkout}
    spec:
      containers:
      - name: checkout
        image: registry.example.com/checkout:1.8.2
        ports:
        - {name: http, containerPort: 8080, protocol: TCP}
        resources:
          requests: {cpu: 100m, memory: 128Mi}
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
status:
  observedGeneration: 1
  replicas: 2
  updatedReplicas: 2
  readyReplicas: 2
  availableReplicas: 2
  conditions:
  - {type: Available, status: 'True', reason: MinimumReplicasAvailable, lastTransitionTime: '2026-06-21T12:00:00Z'}
  - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, message: ReplicaSet "checkout-r28cjnkrmg" has successfully progressed., lastTransitionTime: '2026-06-21T12:00:00Z'}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: checkout-r28cjnkrmg
  namespace: shop
  uid: fb8956a9-6def-4902-aad4-883944659a4b
  resourceVersion: '887152'
  creationTimestamp: '2026-06-21T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: checkout, pod-template-hash: r28cjnkrmg}
  annotations: {deployment.kubernetes.io/revision: '1'}
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: checkout, uid: 3471e20b-fdfc-4c8d-8c25-7e9c142a7481, controller: true, blockOwnerDeletion: true}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: checkout, pod-template-hash: r28cjnkrmg}
  template:
    metadata:
      labels: {app.kubernetes.io/name: checkout, pod-template-hash: r28cjnkrmg}
    spec:
      containers:
      - name: checkout
        image: registry.example.com/checkout:1.8.2
        ports:
        - {name: http, containerPort: 8080, protocol: TCP}
        resources:
          requests: {cpu: 100m, memory: 128Mi}
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
status: {observedGeneration: 1, replicas: 2, readyReplicas: 2, availableReplicas: 2}
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-r28cjnkrmg-d8fnj
  namespace: shop
  uid: 78f0bbc8-84b7-4d33-8f74-5e500d4aac1a
  resourceVersion: '5081241'
  creationTimestamp: '2026-06-21T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: checkout, pod-template-hash: r28cjnkrmg}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: checkout-r28cjnkrmg, uid: fb8956a9-6def-4902-aad4-883944659a4b, controller: true, blockOwnerDeletion: true}
spec:
  containers:
  - name: checkout
    image: registry.example.com/checkout:1.8.2
    ports:
    - {name: http, containerPort: 8080, protocol: TCP}
    resources:
      requests: {cpu: 100m, memory: 128Mi}
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  nodeName: worker-1
  serviceAccountName: default
status:
  phase: Running
  podIP: 10.244.10.145
  startTime: '2026-06-21T12:00:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-06-21T12:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-06-21T12:00:20Z'}
  containerStatuses:
  - name: checkout
    image: registry.example.com/checkout:1.8.2
    imageID: ''
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-06-21T12:00:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-r28cjnkrmg-2z6vx
  namespace: shop
  uid: cd78774c-78d5-4dc6-a677-6f7dfb59419b
  resourceVersion: '16273989'
  creationTimestamp: '2026-06-21T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: checkout, pod-template-hash: r28cjnkrmg}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: checkout-r28cjnkrmg, uid: fb8956a9-6def-4902-aad4-883944659a4b, controller: true, blockOwnerDeletion: true}
spec:
  containers:
  - name: checkout
    image: registry.example.com/checkout:1.8.2
    ports:
    - {name: http, containerPort: 8080, protocol: TCP}
    resources:
      requests: {cpu: 100m, memory: 128Mi}
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  nodeName: worker-2
  serviceAccountName: default
status:
  phase: Running
  podIP: 10.244.0.197
  startTime: '2026-06-21T12:00:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-06-21T12:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-06-21T12:00:20Z'}
  containerStatuses:
  - name: checkout
    image: registry.example.com/checkout:1.8.2
    imageID: ''
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-06-21T12:00:00Z'}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.metrics.k8s.io, uid: 1dd30c3c-498a-4091-a699-2dfea2634f57, resourceVersion: '16626035', creationTimestamp: '2026-05-04T12:00:00Z'}
spec:
  group: metrics.k8s.io
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {namespace: kube-system, name: metrics-server, port: 443}
status:
  conditions:
  - {type: Available, status: 'False', reason: MissingEndpoints, message: endpointslices for service/metrics-server in "kube-system" have no addresses with port name
      "https", lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: checkout, namespace: shop, uid: 5ba29d81-038e-411f-abff-101258ae05c1, resourceVersion: '600329', creationTimestamp: '2026-05-04T12:00:00Z', generation: 1}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: checkout}
  minReplicas: 2
  maxReplicas: 12
  metrics:
  - type: Resource
    resource:
      name: cpu
      target: {type: Utilization, averageUtilization: 70}
status:
  currentReplicas: 2
  desiredReplicas: 2
  conditions:
  - {type: AbleToScale, status: 'True', reason: SucceededGetScale, message: the HPA controller was able to get the target's current scale, lastTransitionTime: '2026-06-21T12:00:00Z'}
  - {type: ScalingActive, status: 'False', reason: FailedGetResourceMetric, message: 'the HPA was unable to compute the replica count: failed to get cpu utilization:
      unable to get metrics for resource cpu: unable to fetch metrics from resource metrics API: the server is currently unable to handle the request (get pods.metrics.k8s.io)',
    lastTransitionTime: '2026-07-01T12:00:00Z'}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: metrics-server-gsznp
  namespace: kube-system
  uid: 91f6c4d2-ecce-4549-a7c0-49c7d9b1e14b
  resourceVersion: '14965083'
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: metrics-server, kubernetes.io/service-name: metrics-server, endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io}
  ownerReferences:
  - {apiVersion: v1, kind: Service, name: metrics-server, uid: bb515bd9-ab9c-4b9c-bedc-7735e288efdc, controller: true, blockOwnerDeletion: true}
addressType: IPv4
endpoints:
- addresses: [10.244.2.75]
  conditions: {ready: false, serving: false, terminating: false}
  nodeName: worker-1
  targetRef: {kind: Pod, namespace: kube-system, name: metrics-server-jpfvrvwx4p-qng2d, uid: 3f816206-02a6-498f-85e0-ac25b4f6ef08}
ports:
- {name: https, port: 10250, protocol: TCP}
---
apiVersion: apps/v1
kind: StatefulSetList
items: []
---
apiVersion: apps/v1
kind: DaemonSetList
items: []
---
apiVersion: batch/v1
kind: JobList
items: []
---
apiVersion: batch/v1
kind: CronJobList
items: []
---
apiVersion: networking.k8s.io/v1
kind: IngressList
items: []
