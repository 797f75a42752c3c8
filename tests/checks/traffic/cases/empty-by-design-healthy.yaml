# now: 2026-07-03T12:00:00Z
# situation: Services with no pods, all by design: a monitoring chart's Service for a scheduler that the cloud hides, a database operator's read-only Service with one instance, a standby Service, and a workload scaled to zero.
# checks: monitoring
# expect: quiet
# expect: no service_without_backends
# expect: no monitor_without_targets
---
apiVersion: v1
kind: Namespace
metadata:
  name: db
  uid: a9a59dea-e858-4892-ab2e-60cb86c671a8
  resourceVersion: '2063284'
  creationTimestamp: '2025-05-29T12:00:00Z'
  labels: {kubernetes.io/metadata.name: db}
spec:
  finalizers: [kubernetes]
status: {phase: Active}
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
  name: monitoring
  uid: d07c8416-d12f-45ea-b35d-ab9bcba6272b
  resourceVersion: '2213875'
  creationTimestamp: '2025-05-29T12:00:00Z'
  labels: {kubernetes.io/metadata.name: monitoring}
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
apiVersion: v1
kind: Namespace
metadata:
  name: vault
  uid: 954e1e81-b2f9-469b-9454-0b5fa57ef694
  resourceVersion: '11486695'
  creationTimestamp: '2025-05-29T12:00:00Z'
  labels: {kubernetes.io/metadata.name: vault}
spec:
  finalizers: [kubernetes]
status: {phase: Active}
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata:
  name: kps
  namespace: monitoring
  uid: a7c7c9b0-20e8-42d2-82ab-3ca0a1c8f6a2
  resourceVersion: '3237446'
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: prometheus}
spec:
  replicas: 1
  version: v3.5.0
  serviceMonitorSelector:
    matchLabels: {release: kps}
  serviceMonitorNamespaceSelector: {}
  podMonitorSelector:
    matchLabels: {release: kps}
  podMonitorNamespaceSelector: {}
  ruleSelector:
    matchLabels: {release: kps}
  ruleNamespaceSelector: {}
status:
  paused: false
  replicas: 1
  updatedReplicas: 1
  availableReplicas: 1
  unavailableReplicas: 0
  conditions:
  - {type: Available, status: 'True', lastTransitionTime: '2026-06-21T12:00:00Z', observedGeneration: 1}
  - {type: Reconciled, status: 'True', lastTransitionTime: '2026-06-21T12:00:00Z', observedGeneration: 1}
---
apiVersion: v1
kind: Service
metadata:
  name: kps-kube-scheduler
  namespace: kube-system
  uid: afe83630-b900-4632-b83f-32fd0ebb4445
  resourceVersion: '5532132'
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {app: kps-kube-scheduler, release: kps}
spec:
  type: ClusterIP
  clusterIP: None
  selector: {component: kube-scheduler}
  ports:
  - {name: http-metrics, port: 10259, targetPort: 10259, protocol: TCP}
status:
  loadBalancer: {}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: kps-kube-scheduler
  namespace: monitoring
  uid: 842a7e62-32ab-42c9-91bf-6799f1b678d6
  resourceVersion: '1780371'
  creationTimestamp: '2026-06-12T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: kps-kube-scheduler, release: kps}
spec:
  selector:
    matchLabels: {app: kps-kube-scheduler, release: kps}
  endpoints:
  - {port: http-metrics}
  namespaceSelector:
    matchNames: [kube-system]
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: orders, namespace: db, uid: 7c769bcb-839a-48bd-8cc7-1215c724a4b7, resourceVersion: '15549258', creationTimestamp: '2026-05-04T12:00:00Z', generation: 1}
spec:
  instances: 1
  storage: {size: 20Gi}
status: {instances: 1, readyInstances: 1, currentPrimary: orders-1, phase: Cluster in healthy state}
---
apiVersion: v1
kind: Pod
metadata:
  name: orders-1
  namespace: db
  uid: e9d4cc70-94bb-4700-8c04-f591dd85c1df
  resourceVersion: '15043351'
  creationTimestamp: '2026-06-21T12:00:00Z'
  generation: 1
  labels: {cnpg.io/cluster: orders, cnpg.io/instanceRole: primary, cnpg.io/podRole: instance}
  ownerReferences:
  - {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, uid: 7c769bcb-839a-48bd-8cc7-1215c724a4b7, controller: true, blockOwnerDeletion: true}
spec:
  containers:
  - name: postgres
    image: registry.example.com/postgres:1.8.2
    ports:
    - {name: postgresql, containerPort: 5432, protocol: TCP}
    resources:
      requests: {cpu: 100m, memory: 128Mi}
  restartPolicy: Always
  terminationGracePeriodSeconds: 30
  nodeName: worker-2
  serviceAccountName: default
status:
  phase: Running
  podIP: 10.244.16.10
  startTime: '2026-06-21T12:00:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-06-21T12:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-06-21T12:00:20Z'}
  containerStatuses:
  - name: postgres
    image: registry.example.com/postgres:1.8.2
    imageID: ''
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-06-21T12:00:00Z'}
---
apiVersion: v1
kind: Service
metadata:
  name: orders-rw
  namespace: db
  uid: 5e4bc706-2275-4d2d-ab1b-ee848a56e96b
  resourceVersion: '96301'
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {cnpg.io/cluster: orders}
  ownerReferences:
  - {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, uid: 7c769bcb-839a-48bd-8cc7-1215c724a4b7, controller: true, blockOwnerDeletion: true}
spec:
  type: ClusterIP
  clusterIP: 10.96.7.226
  selector: {cnpg.io/cluster: orders, cnpg.io/instanceRole: primary}
  ports:
  - {name: postgres, port: 5432, targetPort: 5432, protocol: TCP}
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  name: orders-ro
  namespace: db
  uid: 3e5b9179-3fff-4eb4-b2d2-f8cc806df78c
  resourceVersion: '9890257'
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {cnpg.io/cluster: orders}
  ownerReferences:
  - {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, uid: 7c769bcb-839a-48bd-8cc7-1215c724a4b7, controller: true, blockOwnerDeletion: true}
spec:
  type: ClusterIP
  clusterIP: 10.96.28.219
  selector: {cnpg.io/cluster: orders, cnpg.io/instanceRole: replica}
  ports:
  - {name: postgres, port: 5432, targetPort: 5432, protocol: TCP}
status:
  loadBalancer: {}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: vault
  namespace: vault
  uid: 72f0183d-7413-44bf-b236-8cf8f91dce9a
  resourceVersion: '14002935'
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: vault}
spec:
  replicas: 1
  serviceName: vault
  selector:
    matchLabels: {app.kubernetes.io/name: vault}
  template:
    metadata:
      labels: {app.kubernetes.io/name: vault}
    spec:
      containers:
      - name: vault
        image: registry.example.com/vault:1.8.2
        ports:
        - {name: http, containerPort: 8080, protocol: TCP}
        resources:
          requests: {cpu: 100m, memory: 128Mi}
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1, currentRevision: vault-4q7hh4bhcp, updateRevision: vault-4q7hh4bhcp}
---
apiVersion: v1
kind: Pod
metadata:
  name: vault-0
  namespace: vault
  uid: 3c84099f-313b-4e36-88ce-1819f30e158c
  resourceVersion: '2009922'
  creationTimestamp: '2026-06-21T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: vault, controller-revision-hash: vault-4q7hh4bhcp, statefulset.kubernetes.io/pod-name: vault-0}
  ownerReferences:
  - {apiVersion: apps/v1, kind: StatefulSet, name: vault, uid: 72f0183d-7413-44bf-b236-8cf8f91dce9a, controller: true, blockOwnerDeletion: true}
spec:
  containers:
  - name: vault
    image: registry.example.com/vault:1.8.2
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
  podIP: 10.244.27.237
  startTime: '2026-06-21T12:00:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-06-21T12:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-06-21T12:00:20Z'}
  containerStatuses:
  - name: vault
    image: registry.example.com/vault:1.8.2
    imageID: ''
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2026-06-21T12:00:00Z'}
---
apiVersion: v1
kind: Service
metadata:
  name: vault
  namespace: vault
  uid: d5715b48-b647-4dc0-8150-afd79cbd31ff
  resourceVersion: '16756414'
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {app.kubernetes.io/name: vault}
spec:
  type: ClusterIP
  clusterIP: None
  selector: {app.kubernetes.io/name: vault}
  ports:
  - {name: http, port: 80, targetPort: http, protocol: TCP}
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  name: vault-standby
  namespace: vault
  uid: 48a5c83a-4f73-42da-bfb2-3fbb52505c9a
  resourceVersion: '2792387'
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {app.kubernetes.io/name: vault-standby}
spec:
  type: ClusterIP
  clusterIP: 10.96.28.2
  selector: {app.kubernetes.io/name: vault, vault-active: 'false'}
  ports:
  - {name: http, port: 80, targetPort: http, protocol: TCP}
status:
  loadBalancer: {}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: importer
  namespace: shop
  uid: 9d11bc1b-8a30-4a8b-a570-75447f9c22ed
  resourceVersion: '14542672'
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 2
  labels: {app.kubernetes.io/name: importer}
  annotations: {deployment.kubernetes.io/revision: '1'}
spec:
  replicas: 0
  selector:
    matchLabels: {app.kubernetes.io/name: importer}
  template:
    metadata:
      labels: {app.kubernetes.io/name: importer}
    spec:
      containers:
      - name: importer
        image: registry.example.com/importer:1.8.2
        ports:
        - {name: http, containerPort: 8080, protocol: TCP}
        resources:
          requests: {cpu: 100m, memory: 128Mi}
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
status:
  observedGeneration: 2
  conditions:
  - {type: Available, status: 'True', reason: MinimumReplicasAvailable, lastTransitionTime: '2026-06-21T12:00:00Z'}
  - {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, message: ReplicaSet "importer-8c88xhj95t" has successfully progressed., lastTransitionTime: '2026-06-21T12:00:00Z'}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: importer-8c88xhj95t
  namespace: shop
  uid: 5d2b34bf-f081-4c77-96fe-14a9d30fc0ea
  resourceVersion: '4553344'
  creationTimestamp: '2026-06-21T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: importer, pod-template-hash: 8c88xhj95t}
  annotations: {deployment.kubernetes.io/revision: '1'}
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: importer, uid: 9d11bc1b-8a30-4a8b-a570-75447f9c22ed, controller: true, blockOwnerDeletion: true}
spec:
  replicas: 0
  selector:
    matchLabels: {app.kubernetes.io/name: importer, pod-template-hash: 8c88xhj95t}
  template:
    metadata:
      labels: {app.kubernetes.io/name: importer, pod-template-hash: 8c88xhj95t}
    spec:
      containers:
      - name: importer
        image: registry.example.com/importer:1.8.2
        ports:
        - {name: http, containerPort: 8080, protocol: TCP}
        resources:
          requests: {cpu: 100m, memory: 128Mi}
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
status: {observedGeneration: 1, replicas: 0}
---
apiVersion: v1
kind: Service
metadata:
  name: importer
  namespace: shop
  uid: 8744d615-94ba-4281-95f9-5f616ce751e3
  resourceVersion: '6783000'
  creationTimestamp: '2026-05-04T12:00:00Z'
  labels: {app.kubernetes.io/name: importer}
spec:
  type: ClusterIP
  clusterIP: 10.96.14.243
  selector: {app.kubernetes.io/name: importer}
  ports:
  - {name: http, port: 80, targetPort: http, protocol: TCP}
status:
  loadBalancer: {}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx, uid: c279807f-eda2-4320-abf6-1a4f76121ba7, resourceVersion: '14376312', creationTimestamp: '2026-05-04T12:00:00Z', generation: 1}
spec: {controller: k8s.io/ingress-nginx}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: importer, namespace: shop, uid: 6cd2730a-f6da-4d57-bc11-b275166d11db, resourceVersion: '9935810', creationTimestamp: '2026-06-13T12:00:00Z', generation: 1}
spec:
  ingressClassName: nginx
  rules:
  - host: importer.example.com
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service:
            name: importer
            port: {number: 80}
status:
  loadBalancer:
    ingress:
    - {ip: 203.0.113.10}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: kps-kube-scheduler-vjlw9
  namespace: kube-system
  uid: db3be00d-0cfd-45e6-97b0-6ec455ad6aa9
  resourceVersion: '3600298'
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {app: kps-kube-scheduler, release: kps, kubernetes.io/service-name: kps-kube-scheduler, endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io}
  ownerReferences:
  - {apiVersion: v1, kind: Service, name: kps-kube-scheduler, uid: afe83630-b900-4632-b83f-32fd0ebb4445, controller: true, blockOwnerDeletion: true}
addressType: IPv4
endpoints: null
ports: null
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: orders-rw-5bjcp
  namespace: db
  uid: 51a15839-926d-42da-8e5a-a2481466d911
  resourceVersion: '471668'
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {cnpg.io/cluster: orders, kubernetes.io/service-name: orders-rw, endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io}
  ownerReferences:
  - {apiVersion: v1, kind: Service, name: orders-rw, uid: 5e4bc706-2275-4d2d-ab1b-ee848a56e96b, controller: true, blockOwnerDeletion: true}
addressType: IPv4
endpoints:
- addresses: [10.244.16.10]
  conditions: {ready: true, serving: true, terminating: false}
  nodeName: worker-2
  targetRef: {kind: Pod, namespace: db, name: orders-1, uid: e9d4cc70-94bb-4700-8c04-f591dd85c1df}
ports:
- {name: postgres, port: 5432, protocol: TCP}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: orders-ro-znbxf
  namespace: db
  uid: 5e1d0938-d32a-45bb-86a5-5599ec136431
  resourceVersion: '15392047'
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {cnpg.io/cluster: orders, kubernetes.io/service-name: orders-ro, endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io}
  ownerReferences:
  - {apiVersion: v1, kind: Service, name: orders-ro, uid: 3e5b9179-3fff-4eb4-b2d2-f8cc806df78c, controller: true, blockOwnerDeletion: true}
addressType: IPv4
endpoints: null
ports: null
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: vault-tczps
  namespace: vault
  uid: aa6f0ec4-5d66-47b4-97f1-9c126bb57b09
  resourceVersion: '12802145'
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: vault, kubernetes.io/service-name: vault, endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io}
  ownerReferences:
  - {apiVersion: v1, kind: Service, name: vault, uid: d5715b48-b647-4dc0-8150-afd79cbd31ff, controller: true, blockOwnerDeletion: true}
addressType: IPv4
endpoints:
- addresses: [10.244.27.237]
  conditions: {ready: true, serving: true, terminating: false}
  nodeName: worker-1
  targetRef: {kind: Pod, namespace: vault, name: vault-0, uid: 3c84099f-313b-4e36-88ce-1819f30e158c}
ports:
- {name: http, port: 8080, protocol: TCP}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: vault-standby-n8kff
  namespace: vault
  uid: 9b0b3bae-b1f3-4459-a6b1-6277fa2b4c97
  resourceVersion: '15846719'
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: vault-standby, kubernetes.io/service-name: vault-standby, endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io}
  ownerReferences:
  - {apiVersion: v1, kind: Service, name: vault-standby, uid: 48a5c83a-4f73-42da-bfb2-3fbb52505c9a, controller: true, blockOwnerDeletion: true}
addressType: IPv4
endpoints: null
ports: null
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: importer-sdknk
  namespace: shop
  uid: 29e74bf0-cc1b-4782-b87e-17ecf207d8ee
  resourceVersion: '15651824'
  creationTimestamp: '2026-05-04T12:00:00Z'
  generation: 1
  labels: {app.kubernetes.io/name: importer, kubernetes.io/service-name: importer, endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io}
  ownerReferences:
  - {apiVersion: v1, kind: Service, name: importer, uid: 8744d615-94ba-4281-95f9-5f616ce751e3, controller: true, blockOwnerDeletion: true}
addressType: IPv4
endpoints: null
ports: null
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
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRouteList
items: []
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayList
items: []
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClassList
items: []
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrantList
items: []
